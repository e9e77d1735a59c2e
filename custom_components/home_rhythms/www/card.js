/*! Built from frontend/ by `npm run build`. Includes Lit (BSD-3-Clause) and Material Design Icons (Apache-2.0). */
