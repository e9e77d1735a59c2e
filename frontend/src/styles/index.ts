import { baseStyles } from "./base";
import { controlStyles } from "./controls";
import { layoutStyles } from "./layout";
import { patternStyles } from "./patterns";
import { pictureStyles } from "./pictures";

export const sharedStyles = [baseStyles, layoutStyles, controlStyles, pictureStyles, patternStyles];
