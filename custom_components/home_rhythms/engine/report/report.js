/*! Built from frontend/ by `npm run build`. Includes Lit (BSD-3-Clause) and Material Design Icons (Apache-2.0). */
var v5=Object.defineProperty;var l5=Object.getOwnPropertyDescriptor;var X1=(H,C,V,L)=>{for(var M=L>1?void 0:L?l5(C,V):C,r=H.length-1,e;r>=0;r--)(e=H[r])&&(M=(L?e(C,V,M):e(M))||M);return L&&M&&v5(C,V,M),M};var x1=globalThis,n1=x1.ShadowRoot&&(x1.ShadyCSS===void 0||x1.ShadyCSS.nativeShadow)&&"adoptedStyleSheets"in Document.prototype&&"replace"in CSSStyleSheet.prototype,w1=Symbol(),Y1=new WeakMap,V1=class{constructor(C,V,L){if(this._$cssResult$=!0,L!==w1)throw Error("CSSResult is not constructable. Use `unsafeCSS` or `css` instead.");this.cssText=C,this.t=V}get styleSheet(){let C=this.o,V=this.t;if(n1&&C===void 0){let L=V!==void 0&&V.length===1;L&&(C=Y1.get(V)),C===void 0&&((this.o=C=new CSSStyleSheet).replaceSync(this.cssText),L&&Y1.set(V,C))}return C}toString(){return this.cssText}},J1=H=>new V1(typeof H=="string"?H:H+"",void 0,w1),s=(H,...C)=>{let V=H.length===1?H[0]:C.reduce((L,M,r)=>L+(e=>{if(e._$cssResult$===!0)return e.cssText;if(typeof e=="number")return e;throw Error("Value passed to 'css' function must be a 'css' function result: "+e+". Use 'unsafeCSS' to pass non-literal values, but take care to ensure page security.")})(M)+H[r+1],H[0]);return new V1(V,H,w1)},C2=(H,C)=>{if(n1)H.adoptedStyleSheets=C.map(V=>V instanceof CSSStyleSheet?V:V.styleSheet);else for(let V of C){let L=document.createElement("style"),M=x1.litNonce;M!==void 0&&L.setAttribute("nonce",M),L.textContent=V.cssText,H.appendChild(L)}},b1=n1?H=>H:H=>H instanceof CSSStyleSheet?(C=>{let V="";for(let L of C.cssRules)V+=L.cssText;return J1(V)})(H):H;var{is:Z5,defineProperty:S5,getOwnPropertyDescriptor:u5,getOwnPropertyNames:s5,getOwnPropertySymbols:c5,getPrototypeOf:O5}=Object,l1=globalThis,H2=l1.trustedTypes,h5=H2?H2.emptyScript:"",g5=l1.reactiveElementPolyfillSupport,L1=(H,C)=>H,v1={toAttribute(H,C){switch(C){case Boolean:H=H?h5:null;break;case Object:case Array:H=H==null?H:JSON.stringify(H)}return H},fromAttribute(H,C){let V=H;switch(C){case Boolean:V=H!==null;break;case Number:V=H===null?null:Number(H);break;case Object:case Array:try{V=JSON.parse(H)}catch{V=null}}return V}},P1=(H,C)=>!Z5(H,C),V2={attribute:!0,type:String,converter:v1,reflect:!1,useDefault:!1,hasChanged:P1};Symbol.metadata??=Symbol("metadata"),l1.litPropertyMetadata??=new WeakMap;var B=class extends HTMLElement{static addInitializer(C){this._$Ei(),(this.l??=[]).push(C)}static get observedAttributes(){return this.finalize(),this._$Eh&&[...this._$Eh.keys()]}static createProperty(C,V=V2){if(V.state&&(V.attribute=!1),this._$Ei(),this.prototype.hasOwnProperty(C)&&((V=Object.create(V)).wrapped=!0),this.elementProperties.set(C,V),!V.noAccessor){let L=Symbol(),M=this.getPropertyDescriptor(C,L,V);M!==void 0&&S5(this.prototype,C,M)}}static getPropertyDescriptor(C,V,L){let{get:M,set:r}=u5(this.prototype,C)??{get(){return this[V]},set(e){this[V]=e}};return{get:M,set(e){let d=M?.call(this);r?.call(this,e),this.requestUpdate(C,d,L)},configurable:!0,enumerable:!0}}static getPropertyOptions(C){return this.elementProperties.get(C)??V2}static _$Ei(){if(this.hasOwnProperty(L1("elementProperties")))return;let C=O5(this);C.finalize(),C.l!==void 0&&(this.l=[...C.l]),this.elementProperties=new Map(C.elementProperties)}static finalize(){if(this.hasOwnProperty(L1("finalized")))return;if(this.finalized=!0,this._$Ei(),this.hasOwnProperty(L1("properties"))){let V=this.properties,L=[...s5(V),...c5(V)];for(let M of L)this.createProperty(M,V[M])}let C=this[Symbol.metadata];if(C!==null){let V=litPropertyMetadata.get(C);if(V!==void 0)for(let[L,M]of V)this.elementProperties.set(L,M)}this._$Eh=new Map;for(let[V,L]of this.elementProperties){let M=this._$Eu(V,L);M!==void 0&&this._$Eh.set(M,V)}this.elementStyles=this.finalizeStyles(this.styles)}static finalizeStyles(C){let V=[];if(Array.isArray(C)){let L=new Set(C.flat(1/0).reverse());for(let M of L)V.unshift(b1(M))}else C!==void 0&&V.push(b1(C));return V}static _$Eu(C,V){let L=V.attribute;return L===!1?void 0:typeof L=="string"?L:typeof C=="string"?C.toLowerCase():void 0}constructor(){super(),this._$Ep=void 0,this.isUpdatePending=!1,this.hasUpdated=!1,this._$Em=null,this._$Ev()}_$Ev(){this._$ES=new Promise(C=>this.enableUpdating=C),this._$AL=new Map,this._$E_(),this.requestUpdate(),this.constructor.l?.forEach(C=>C(this))}addController(C){(this._$EO??=new Set).add(C),this.renderRoot!==void 0&&this.isConnected&&C.hostConnected?.()}removeController(C){this._$EO?.delete(C)}_$E_(){let C=new Map,V=this.constructor.elementProperties;for(let L of V.keys())this.hasOwnProperty(L)&&(C.set(L,this[L]),delete this[L]);C.size>0&&(this._$Ep=C)}createRenderRoot(){let C=this.shadowRoot??this.attachShadow(this.constructor.shadowRootOptions);return C2(C,this.constructor.elementStyles),C}connectedCallback(){this.renderRoot??=this.createRenderRoot(),this.enableUpdating(!0),this._$EO?.forEach(C=>C.hostConnected?.())}enableUpdating(C){}disconnectedCallback(){this._$EO?.forEach(C=>C.hostDisconnected?.())}attributeChangedCallback(C,V,L){this._$AK(C,L)}_$ET(C,V){let L=this.constructor.elementProperties.get(C),M=this.constructor._$Eu(C,L);if(M!==void 0&&L.reflect===!0){let r=(L.converter?.toAttribute!==void 0?L.converter:v1).toAttribute(V,L.type);this._$Em=C,r==null?this.removeAttribute(M):this.setAttribute(M,r),this._$Em=null}}_$AK(C,V){let L=this.constructor,M=L._$Eh.get(C);if(M!==void 0&&this._$Em!==M){let r=L.getPropertyOptions(M),e=typeof r.converter=="function"?{fromAttribute:r.converter}:r.converter?.fromAttribute!==void 0?r.converter:v1;this._$Em=M;let d=e.fromAttribute(V,r.type);this[M]=d??this._$Ej?.get(M)??d,this._$Em=null}}requestUpdate(C,V,L,M=!1,r){if(C!==void 0){let e=this.constructor;if(M===!1&&(r=this[C]),L??=e.getPropertyOptions(C),!((L.hasChanged??P1)(r,V)||L.useDefault&&L.reflect&&r===this._$Ej?.get(C)&&!this.hasAttribute(e._$Eu(C,L))))return;this.C(C,V,L)}this.isUpdatePending===!1&&(this._$ES=this._$EP())}C(C,V,{useDefault:L,reflect:M,wrapped:r},e){L&&!(this._$Ej??=new Map).has(C)&&(this._$Ej.set(C,e??V??this[C]),r!==!0||e!==void 0)||(this._$AL.has(C)||(this.hasUpdated||L||(V=void 0),this._$AL.set(C,V)),M===!0&&this._$Em!==C&&(this._$Eq??=new Set).add(C))}async _$EP(){this.isUpdatePending=!0;try{await this._$ES}catch(V){Promise.reject(V)}let C=this.scheduleUpdate();return C!=null&&await C,!this.isUpdatePending}scheduleUpdate(){return this.performUpdate()}performUpdate(){if(!this.isUpdatePending)return;if(!this.hasUpdated){if(this.renderRoot??=this.createRenderRoot(),this._$Ep){for(let[M,r]of this._$Ep)this[M]=r;this._$Ep=void 0}let L=this.constructor.elementProperties;if(L.size>0)for(let[M,r]of L){let{wrapped:e}=r,d=this[M];e!==!0||this._$AL.has(M)||d===void 0||this.C(M,void 0,r,d)}}let C=!1,V=this._$AL;try{C=this.shouldUpdate(V),C?(this.willUpdate(V),this._$EO?.forEach(L=>L.hostUpdate?.()),this.update(V)):this._$EM()}catch(L){throw C=!1,this._$EM(),L}C&&this._$AE(V)}willUpdate(C){}_$AE(C){this._$EO?.forEach(V=>V.hostUpdated?.()),this.hasUpdated||(this.hasUpdated=!0,this.firstUpdated(C)),this.updated(C)}_$EM(){this._$AL=new Map,this.isUpdatePending=!1}get updateComplete(){return this.getUpdateComplete()}getUpdateComplete(){return this._$ES}shouldUpdate(C){return!0}update(C){this._$Eq&&=this._$Eq.forEach(V=>this._$ET(V,this[V])),this._$EM()}updated(C){}firstUpdated(C){}};B.elementStyles=[],B.shadowRootOptions={mode:"open"},B[L1("elementProperties")]=new Map,B[L1("finalized")]=new Map,g5?.({ReactiveElement:B}),(l1.reactiveElementVersions??=[]).push("2.1.2");var N1=globalThis,L2=H=>H,Z1=N1.trustedTypes,M2=Z1?Z1.createPolicy("lit-html",{createHTML:H=>H}):void 0,o2="$lit$",b=`lit$${Math.random().toFixed(9).slice(2)}$`,a2="?"+b,f5=`<${a2}>`,$=document,r1=()=>$.createComment(""),e1=H=>H===null||typeof H!="object"&&typeof H!="function",W1=Array.isArray,k5=H=>W1(H)||typeof H?.[Symbol.iterator]=="function",T1=`[ 	
\f\r]`,M1=/<(?:(!--|\/[^a-zA-Z])|(\/?[a-zA-Z][^>\s]*)|(\/?$))/g,r2=/-->/g,e2=/>/g,D=RegExp(`>|${T1}(?:([^\\s"'>=/]+)(${T1}*=${T1}*(?:[^ 	
\f\r"'\`<>=]|("|')|))|$)`,"g"),t2=/'/g,i2=/"/g,d2=/^(?:script|style|textarea|title)$/i,I1=H=>(C,...V)=>({_$litType$:H,strings:C,values:V}),A=I1(1),p2=I1(2),t3=I1(3),c=Symbol.for("lit-noChange"),p=Symbol.for("lit-nothing"),A2=new WeakMap,E=$.createTreeWalker($,129);function m2(H,C){if(!W1(H)||!H.hasOwnProperty("raw"))throw Error("invalid template strings array");return M2!==void 0?M2.createHTML(C):C}var B5=(H,C)=>{let V=H.length-1,L=[],M,r=C===2?"<svg>":C===3?"<math>":"",e=M1;for(let d=0;d<V;d++){let o=H[d],a,i,t=-1,x=0;for(;x<o.length&&(e.lastIndex=x,i=e.exec(o),i!==null);)x=e.lastIndex,e===M1?i[1]==="!--"?e=r2:i[1]!==void 0?e=e2:i[2]!==void 0?(d2.test(i[2])&&(M=RegExp("</"+i[2],"g")),e=D):i[3]!==void 0&&(e=D):e===D?i[0]===">"?(e=M??M1,t=-1):i[1]===void 0?t=-2:(t=e.lastIndex-i[2].length,a=i[1],e=i[3]===void 0?D:i[3]==='"'?i2:t2):e===i2||e===t2?e=D:e===r2||e===e2?e=M1:(e=D,M=void 0);let n=e===D&&H[d+1].startsWith("/>")?" ":"";r+=e===M1?o+f5:t>=0?(L.push(a),o.slice(0,t)+o2+o.slice(t)+b+n):o+b+(t===-2?d:n)}return[m2(H,r+(H[V]||"<?>")+(C===2?"</svg>":C===3?"</math>":"")),L]},t1=class H{constructor({strings:C,_$litType$:V},L){let M;this.parts=[];let r=0,e=0,d=C.length-1,o=this.parts,[a,i]=B5(C,V);if(this.el=H.createElement(a,L),E.currentNode=this.el.content,V===2||V===3){let t=this.el.content.firstChild;t.replaceWith(...t.childNodes)}for(;(M=E.nextNode())!==null&&o.length<d;){if(M.nodeType===1){if(M.hasAttributes())for(let t of M.getAttributeNames())if(t.endsWith(o2)){let x=i[e++],n=M.getAttribute(t).split(b),k=/([.?@])?(.*)/.exec(x);o.push({type:1,index:r,name:k[2],strings:n,ctor:k[1]==="."?R1:k[1]==="?"?D1:k[1]==="@"?E1:G}),M.removeAttribute(t)}else t.startsWith(b)&&(o.push({type:6,index:r}),M.removeAttribute(t));if(d2.test(M.tagName)){let t=M.textContent.split(b),x=t.length-1;if(x>0){M.textContent=Z1?Z1.emptyScript:"";for(let n=0;n<x;n++)M.append(t[n],r1()),E.nextNode(),o.push({type:2,index:++r});M.append(t[x],r1())}}}else if(M.nodeType===8)if(M.data===a2)o.push({type:2,index:r});else{let t=-1;for(;(t=M.data.indexOf(b,t+1))!==-1;)o.push({type:7,index:r}),t+=b.length-1}r++}}static createElement(C,V){let L=$.createElement("template");return L.innerHTML=C,L}};function _(H,C,V=H,L){if(C===c)return C;let M=L!==void 0?V._$Co?.[L]:V._$Cl,r=e1(C)?void 0:C._$litDirective$;return M?.constructor!==r&&(M?._$AO?.(!1),r===void 0?M=void 0:(M=new r(H),M._$AT(H,V,L)),L!==void 0?(V._$Co??=[])[L]=M:V._$Cl=M),M!==void 0&&(C=_(H,M._$AS(H,C.values),M,L)),C}var F1=class{constructor(C,V){this._$AV=[],this._$AN=void 0,this._$AD=C,this._$AM=V}get parentNode(){return this._$AM.parentNode}get _$AU(){return this._$AM._$AU}u(C){let{el:{content:V},parts:L}=this._$AD,M=(C?.creationScope??$).importNode(V,!0);E.currentNode=M;let r=E.nextNode(),e=0,d=0,o=L[0];for(;o!==void 0;){if(e===o.index){let a;o.type===2?a=new i1(r,r.nextSibling,this,C):o.type===1?a=new o.ctor(r,o.name,o.strings,this,C):o.type===6&&(a=new $1(r,this,C)),this._$AV.push(a),o=L[++d]}e!==o?.index&&(r=E.nextNode(),e++)}return E.currentNode=$,M}p(C){let V=0;for(let L of this._$AV)L!==void 0&&(L.strings!==void 0?(L._$AI(C,L,V),V+=L.strings.length-2):L._$AI(C[V])),V++}},i1=class H{get _$AU(){return this._$AM?._$AU??this._$Cv}constructor(C,V,L,M){this.type=2,this._$AH=p,this._$AN=void 0,this._$AA=C,this._$AB=V,this._$AM=L,this.options=M,this._$Cv=M?.isConnected??!0}get parentNode(){let C=this._$AA.parentNode,V=this._$AM;return V!==void 0&&C?.nodeType===11&&(C=V.parentNode),C}get startNode(){return this._$AA}get endNode(){return this._$AB}_$AI(C,V=this){C=_(this,C,V),e1(C)?C===p||C==null||C===""?(this._$AH!==p&&this._$AR(),this._$AH=p):C!==this._$AH&&C!==c&&this._(C):C._$litType$!==void 0?this.$(C):C.nodeType!==void 0?this.T(C):k5(C)?this.k(C):this._(C)}O(C){return this._$AA.parentNode.insertBefore(C,this._$AB)}T(C){this._$AH!==C&&(this._$AR(),this._$AH=this.O(C))}_(C){this._$AH!==p&&e1(this._$AH)?this._$AA.nextSibling.data=C:this.T($.createTextNode(C)),this._$AH=C}$(C){let{values:V,_$litType$:L}=C,M=typeof L=="number"?this._$AC(C):(L.el===void 0&&(L.el=t1.createElement(m2(L.h,L.h[0]),this.options)),L);if(this._$AH?._$AD===M)this._$AH.p(V);else{let r=new F1(M,this),e=r.u(this.options);r.p(V),this.T(e),this._$AH=r}}_$AC(C){let V=A2.get(C.strings);return V===void 0&&A2.set(C.strings,V=new t1(C)),V}k(C){W1(this._$AH)||(this._$AH=[],this._$AR());let V=this._$AH,L,M=0;for(let r of C)M===V.length?V.push(L=new H(this.O(r1()),this.O(r1()),this,this.options)):L=V[M],L._$AI(r),M++;M<V.length&&(this._$AR(L&&L._$AB.nextSibling,M),V.length=M)}_$AR(C=this._$AA.nextSibling,V){for(this._$AP?.(!1,!0,V);C!==this._$AB;){let L=L2(C).nextSibling;L2(C).remove(),C=L}}setConnected(C){this._$AM===void 0&&(this._$Cv=C,this._$AP?.(C))}},G=class{get tagName(){return this.element.tagName}get _$AU(){return this._$AM._$AU}constructor(C,V,L,M,r){this.type=1,this._$AH=p,this._$AN=void 0,this.element=C,this.name=V,this._$AM=M,this.options=r,L.length>2||L[0]!==""||L[1]!==""?(this._$AH=Array(L.length-1).fill(new String),this.strings=L):this._$AH=p}_$AI(C,V=this,L,M){let r=this.strings,e=!1;if(r===void 0)C=_(this,C,V,0),e=!e1(C)||C!==this._$AH&&C!==c,e&&(this._$AH=C);else{let d=C,o,a;for(C=r[0],o=0;o<r.length-1;o++)a=_(this,d[L+o],V,o),a===c&&(a=this._$AH[o]),e||=!e1(a)||a!==this._$AH[o],a===p?C=p:C!==p&&(C+=(a??"")+r[o+1]),this._$AH[o]=a}e&&!M&&this.j(C)}j(C){C===p?this.element.removeAttribute(this.name):this.element.setAttribute(this.name,C??"")}},R1=class extends G{constructor(){super(...arguments),this.type=3}j(C){this.element[this.name]=C===p?void 0:C}},D1=class extends G{constructor(){super(...arguments),this.type=4}j(C){this.element.toggleAttribute(this.name,!!C&&C!==p)}},E1=class extends G{constructor(C,V,L,M,r){super(C,V,L,M,r),this.type=5}_$AI(C,V=this){if((C=_(this,C,V,0)??p)===c)return;let L=this._$AH,M=C===p&&L!==p||C.capture!==L.capture||C.once!==L.once||C.passive!==L.passive,r=C!==p&&(L===p||M);M&&this.element.removeEventListener(this.name,this,L),r&&this.element.addEventListener(this.name,this,C),this._$AH=C}handleEvent(C){typeof this._$AH=="function"?this._$AH.call(this.options?.host??this.element,C):this._$AH.handleEvent(C)}},$1=class{constructor(C,V,L){this.element=C,this.type=6,this._$AN=void 0,this._$AM=V,this.options=L}get _$AU(){return this._$AM._$AU}_$AI(C){_(this,C)}};var y5=N1.litHtmlPolyfillSupport;y5?.(t1,i1),(N1.litHtmlVersions??=[]).push("3.3.3");var x2=(H,C,V)=>{let L=V?.renderBefore??C,M=L._$litPart$;if(M===void 0){let r=V?.renderBefore??null;L._$litPart$=M=new i1(C.insertBefore(r1(),r),r,void 0,V??{})}return M._$AI(H),M};var U1=globalThis,P=class extends B{constructor(){super(...arguments),this.renderOptions={host:this},this._$Do=void 0}createRenderRoot(){let C=super.createRenderRoot();return this.renderOptions.renderBefore??=C.firstChild,C}update(C){let V=this.render();this.hasUpdated||(this.renderOptions.isConnected=this.isConnected),super.update(C),this._$Do=x2(V,this.renderRoot,this.renderOptions)}connectedCallback(){super.connectedCallback(),this._$Do?.setConnected(!0)}disconnectedCallback(){super.disconnectedCallback(),this._$Do?.setConnected(!1)}render(){return c}};P._$litElement$=!0,P.finalized=!0,U1.litElementHydrateSupport?.({LitElement:P});var w5=U1.litElementPolyfillSupport;w5?.({LitElement:P});(U1.litElementVersions??=[]).push("4.2.2");var n2=H=>(C,V)=>{V!==void 0?V.addInitializer(()=>{customElements.define(H,C)}):customElements.define(H,C)};var z=["Monday","Tuesday","Wednesday","Thursday","Friday","Saturday","Sunday"],G1="UTC",u1="en-GB";function l2(H,C){G1=H,u1=C.startsWith("en-")?C:"en-GB"}var _1=new Map;function Z2(H,C){let V=JSON.stringify([H,C]);return _1.has(V)||_1.set(V,new Intl.DateTimeFormat(H,C)),_1.get(V)}function o1(H,C,V=u1){let L=typeof H=="string"&&H.length===10?"UTC":G1;return Z2(V,{...C,timeZone:L}).format(new Date(H))}var O=H=>o1(H,{day:"numeric",month:"short"}),N=H=>o1(H,{day:"numeric",month:"short",year:"numeric"}),K=H=>`${o1(H,{weekday:"short"})} ${O(H)}`,Q=H=>o1(H,{hour:"2-digit",minute:"2-digit",hourCycle:"h23"},"en-GB"),T=H=>`${K(H)}, ${Q(H)}`,A1=H=>o1(H,{dateStyle:"short"},"sv"),v2=H=>`${A1(H)}T${Q(H)}`;function Q1(H,C){return Z2(u1,{day:"numeric",month:"short",timeZone:G1}).formatRange(new Date(H),new Date(C))}function S2(H,C){return v2(H)===v2(C)?T(H):A1(H)===A1(C)?`${O(H)}, ${Q(H)}\u2013${Q(C)}`:Q1(H,C)}function q(H){let C=(Math.round(H/60)+1440)%1440;return[Math.floor(C/60),C%60].map(V=>`${V}`.padStart(2,"0")).join(":")}function v(H){let C=Math.abs(H)<100?{maximumSignificantDigits:3}:{};return(Math.abs(H)<100?H:Math.round(H)).toLocaleString(u1,C)}var s1=H=>`${Math.round(H*100)}%`;function Z(H,C,V=`${C}s`){return`${v(H)} ${H===1?C:V}`}function W(H){let C=V=>v(V<10?+V.toFixed(1):Math.round(V));return H<60?`${C(H)} s`:H<2*3600?`${C(H/60)} min`:H<2*86400?`${C(H/3600)} h`:`${C(H/86400)} days`}function c1(H){return H.charAt(0).toUpperCase()+H.slice(1).replaceAll("_"," ")}var O1={ATTRIBUTE:1,CHILD:2,PROPERTY:3,BOOLEAN_ATTRIBUTE:4,EVENT:5,ELEMENT:6},h1=H=>(...C)=>({_$litDirective$:H,values:C}),j=class{constructor(C){}get _$AU(){return this._$AM._$AU}_$AT(C,V,L){this._$Ct=C,this._$AM=V,this._$Ci=L}_$AS(C,V){return this.update(C,V)}update(C,V){return this.render(...V)}};var u2="important",b5=" !"+u2,S=h1(class extends j{constructor(H){if(super(H),H.type!==O1.ATTRIBUTE||H.name!=="style"||H.strings?.length>2)throw Error("The `styleMap` directive must be used in the `style` attribute and must be the only part in the attribute.")}render(H){return Object.keys(H).reduce((C,V)=>{let L=H[V];return L==null?C:C+`${V=V.includes("-")?V:V.replace(/(?:^(webkit|moz|ms|o)|)(?=[A-Z])/g,"-$&").toLowerCase()}:${L};`},"")}update(H,[C]){let{style:V}=H.element;if(this.ft===void 0)return this.ft=new Set(Object.keys(C)),this.render(C);for(let L of this.ft)C[L]==null&&(this.ft.delete(L),L.includes("-")?V.removeProperty(L):V[L]=null);for(let L in C){let M=C[L];if(M!=null){this.ft.add(L);let r=typeof M=="string"&&M.endsWith(b5);L.includes("-")||r?V.setProperty(L,r?M.slice(0,-11):M,r?u2:""):V[L]=M}}return c}});var a1=H=>Math.min(1,Math.max(0,H)),h=H=>`${(100*H).toFixed(2)}%`,y=(H,C)=>S({left:h(a1(H)),width:h(a1(C)-a1(H))}),d1=[0,3,6,9,12,15,18,21,24].map(H=>({at:H/24,text:H===24?"24:00":q(H*3600),minor:H%6>0})),g=H=>A`<div class="x-axis">
    ${H.map(({at:C,text:V,minor:L})=>{let M=C<.02?"first":C>.98?"last":"";return A`<span class="${M} ${L?"minor":""}" style=${S({left:h(C)})}
        >${V}</span
      >`})}
  </div>`,g1=H=>A`<div class="y-axis values">${H.map(C=>A`<span>${C}</span>`)}</div>`,I=H=>A`<svg viewBox="0 0 1 1" preserveAspectRatio="none">${H}</svg>`,X=(H,C)=>p2`<path class=${H} d=${C.join("")} />`,Y=(H,C)=>X("rule",[...H.map(V=>`M${V} 0V1`),...C.map(V=>`M0 ${V}H1`)]);function f(H,C,V,L){let M=L.filter(r=>r!==!1);return A`<figure class=${H} role="img" aria-label=${C}>
    <div class="frame">${V}</div>
    ${M.length?A`<div class="legend">
            ${M.map(([r,e])=>A`<span><i class=${r}></i>${e}</span>`)}
          </div>`:p}
  </figure>`}function F(H,C){let V=[];for(let L=0;L<H;L++){if(!C(L))continue;let M=V.at(-1);M?.[1]===L?M[1]++:V.push([L,L+1])}return V}var P5=224,s2={least:4,most:16},T5=14,F5=6;function c2({name:H,usual:C,days:V}){let L=Math.floor(P5/V.length),M=Math.min(Math.max(L,s2.least),s2.most),r=V.map(t=>A`<span
        >${M>=T5||t.weekday===0?K(t.date):""}</span
      >`),e=V.map(t=>A`<div class="lane ${t.weekday?"":"monday"}" title=${O2(t)}>
        ${f1("usual",R5(C,t.weekday))}${f1("away",t.away)}
        ${f1("excluded",t.excluded)}${f1("unobserved",t.unobserved)}
      </div>`),d=V.flatMap((t,x)=>t.events.map(n=>`M${n/86400} ${(x+.1)/V.length}v${.8/V.length}`)),o=d1.filter(t=>!t.minor).map(t=>t.at),a=S({"--lane":`${M}px`}),i=t=>V.some(x=>x[t].length);return f("actogram",D5(H,V),[A`<div class="y-axis" style=${a}>${r}</div>`,A`<div class="lanes" style=${a}>
        ${e}${I([Y(o,[0,1]),X("marks",d)])}
      </div>`,g(d1)],[["tick","Happened"],C.length>0&&["usual","Usual window"],i("unobserved")&&["unobserved","Not observed"],i("away")&&["away","Away"],i("excluded")&&["excluded","Excluded"]])}function R5(H,C){return[-1,0,1].flatMap(V=>H.filter(L=>L.weekdays.includes((C+V+7)%7)).map(({from:L,to:M})=>[L+V*86400,M+V*86400]).filter(([L,M])=>M>0&&L<86400))}var f1=(H,C)=>C.map(([V,L])=>A`<i class=${H} style=${y(V/86400,L/86400)}></i>`);function O2({date:H,count:C,events:V,unobserved:L}){let r=C>0&&C<=F5?V.map(q).join(", "):Z(C,"time");return`${K(H)}: ${r}${L.length?" (not observed throughout)":""}`}function D5(H,C){let V=C.filter(M=>M.count),L=V.at(-1);return`Actogram since ${O(C[0].date)}. ${H} on ${V.length} of ${C.length} days. ${Z(C.filter(M=>M.unobserved.length).length,"day")} with time not observed.`+(L?` Latest: ${O2(L)}.`:"")}var E5=7;function h2(H){let{readings:C,low:V,high:L,deviations:M,unit:r}=H,e=C.length,d=Date.parse(H.start),o=H.step_seconds*1e3,a=m=>m?(Date.parse(m)-d)/(e*o):1,i=$5([...C,...V,...L].filter(m=>m!==null)),[t,x]=[i[0],i.at(-1)],n=(m,u,d5)=>m.slice(u,d5).map((p5,m5)=>{let[x5,n5]=[(u+m5+.5)/e,(t-p5)/(t-x)];return`${x5.toFixed(4)} ${n5.toFixed(4)}`}),k=F(e,m=>C[m]!==null).map(([m,u])=>`M${n(C,m,u).join("L")}h0`),m1=F(e,m=>V[m]!==null&&L[m]!==null).map(([m,u])=>`M${[...n(L,m,u),...n(V,m,u).reverse()].join("L")}Z`),H1=F(e,m=>C[m]===null),j1=N5(d,o,e),o5=Y(j1.map(m=>m.at),i.map((m,u)=>u/(i.length-1))),a5=m=>`${+m.toPrecision(6)} ${r??""}`.trim();return f("band-chart",W5(H),[g1(i.map(a5)),A`<div class="plot">
        ${I([o5,X("band",m1)])}
        ${H1.map(([m,u])=>A`<i class="unobserved" style=${y(m/e,u/e)}></i>`)}
        ${M.map(m=>A`<i
              class="deviation"
              title=${m.summary}
              style=${y(a(m.start),a(m.end))}
            ></i>`)}
        ${I(X("readings",k))}
      </div>`,g(j1)],[["stroke","Readings"],m1.length>0&&["usual","Usual band"],M.length>0&&["deviation","Deviation"],H1.length>0&&["unobserved","Not observed"]])}function $5(H){let[C,V]=H.length?[Math.min(...H),Math.max(...H)]:[0,1],L=(V-C||Math.abs(V)||1)/4,M=10**Math.floor(Math.log10(L)),r=M*[1,2,5,10].find(o=>o*M>=L),e=Math.floor(C/r),d=Math.max(Math.ceil(V/r),e+1);return Array.from({length:d-e+1},(o,a)=>(d-a)*r)}function N5(H,C,V){let L=Array.from({length:V},(e,d)=>A1(H+d*C)),M=[...L.keys()].filter(e=>e&&L[e]!==L[e-1]),r=Math.ceil(M.length/E5);return M.filter((e,d)=>d%r===0&&e/V<.95).map((e,d,o)=>({at:e/V,text:O(L[e]),minor:o.length>4&&d%2>0}))}function W5({name:H,readings:C,unit:V,start:L,deviations:M}){let r=C.filter(o=>o!==null),e=r.length?`between ${v(Math.min(...r))} and ${v(Math.max(...r))} ${V??""}`:"not observed",d=`${O(L)}, ${Q(L)}`;return`Chart of ${H} since ${d}: ${e}, with ${Z(M.length,"deviation")}.`}var g2=h1(class extends j{constructor(H){if(super(H),H.type!==O1.ATTRIBUTE||H.name!=="class"||H.strings?.length>2)throw Error("`classMap()` can only be used in the `class` attribute and must be the only part in the attribute.")}render(H){return" "+Object.keys(H).filter(C=>H[C]).join(" ")+" "}update(H,[C]){if(this.st===void 0){this.st=new Set,H.strings!==void 0&&(this.nt=new Set(H.strings.join(" ").split(/\s/).filter(L=>L!=="")));for(let L in C)C[L]&&!this.nt?.has(L)&&this.st.add(L);return this.render(C)}let V=H.element.classList;for(let L of this.st)L in C||(V.remove(L),this.st.delete(L));for(let L in C){let M=!!C[L];M===this.st.has(L)||this.nt?.has(L)||(M?(V.add(L),this.st.add(L)):(V.remove(L),this.st.delete(L)))}return c}});var I5=.5,U5=.7,z1=H=>q(H*3600);function f2({name:H,usual:C,today:V,hour:L}){let M=Math.max(.1,...C.flat().map(a=>a??0)),r=(a,i,t)=>{let x=i===V.weekday&&t<=L,n=x?V.hours[t]:void 0,k=n===null&&t<L,m1=[`${z[i]} ${z1(t)}`,a===null?"never observed":`usually in use ${s1(a)} of the time`,...k?["not observed today"]:n==null?[]:[`today ${s1(n)}`]],H1=n&&h(U5*Math.sqrt(Math.min(1,n/M)));return A`<div
      class=${g2({cell:!0,unobserved:k||a===null&&n==null,now:x&&t===L})}
      style=${S({"--share":h((a??0)/M)})}
      title=${m1.join(", ")}
    >
      ${H1?A`<i style=${S({width:H1})}></i>`:p}
    </div>`},e=(a,i)=>F(24,t=>(a[t]??0)>=i).map(([t,x])=>`${z1(t)} to ${z1(x)}`).join(", ")||"no hour",d=`Heat map of the usual week: ${H}. Usually busy on ${z[V.weekday]}s: ${e(C[V.weekday],I5*M)}. In use today: ${e(V.hours,Number.MIN_VALUE)}.`,o=C.flat().includes(null)||V.hours.slice(0,L).includes(null);return f("heat-map",d,[A`<div class="y-axis">
        ${z.map((a,i)=>A`<span class=${i===V.weekday?"today":""}
              >${a.slice(0,3)}</span
            >`)}
      </div>`,A`<div class="week">
        ${C.map((a,i)=>A`<div>${a.map((t,x)=>r(t,i,x))}</div>`)}
      </div>`,g(d1)],[C.flat().some(a=>a!==null)&&["scale",`Usually in use, up to ${s1(M)}`],["dot","In use today"],["now","Now"],o&&["unobserved","Not observed"]])}var k2="M12,20A7,7 0 0,1 5,13A7,7 0 0,1 12,6A7,7 0 0,1 19,13A7,7 0 0,1 12,20M12,4A9,9 0 0,0 3,13A9,9 0 0,0 12,22A9,9 0 0,0 21,13A9,9 0 0,0 12,4M12.5,8H11V14L15.75,16.85L16.5,15.62L12.5,13.25V8M7.88,3.39L6.6,1.86L2,5.71L3.29,7.24L7.88,3.39M22,5.72L17.4,1.86L16.11,3.39L20.71,7.25L22,5.72Z";var B2="M9.96,11.31C10.82,8.1 11.5,6 13,6C14.5,6 15.18,8.1 16.04,11.31C17,14.92 18.1,19 22,19V17C19.8,17 19,14.54 17.97,10.8C17.08,7.46 16.15,4 13,4C9.85,4 8.92,7.46 8.03,10.8C7.03,14.54 6.2,17 4,17V2H2V22H22V20H4V19C7.9,19 9,14.92 9.96,11.31Z";var y2="M21,7L9,19L3.5,13.5L4.91,12.09L9,16.17L19.59,5.59L21,7Z";var w2="M7,2H17L13.5,9H17L10,22V14H7V2M9,4V12H12V14.66L14,11H10.24L13.76,4H9Z";var b2="M13.5,8H12V13L16.28,15.54L17,14.33L13.5,12.25V8M13,3A9,9 0 0,0 4,12H1L4.96,16.03L9,12H6A7,7 0 0,1 13,5A7,7 0 0,1 20,12A7,7 0 0,1 13,19C11.07,19 9.32,18.21 8.06,16.94L6.64,18.36C8.27,20 10.5,21 13,21A9,9 0 0,0 22,12A9,9 0 0,0 13,3";var P2="M11,9H13V7H11M12,20C7.59,20 4,16.41 4,12C4,7.59 7.59,4 12,4C16.41,4 20,7.59 20,12C20,16.41 16.41,20 12,20M12,2A10,10 0 0,0 2,12A10,10 0 0,0 12,22A10,10 0 0,0 22,12A10,10 0 0,0 12,2M11,17H13V11H11V17Z";var T2="M2,5.27L3.28,4L20,20.72L18.73,22L13.9,17.17L11.29,19.78C9.34,21.73 6.17,21.73 4.22,19.78C2.27,17.83 2.27,14.66 4.22,12.71L5.71,11.22C5.7,12.04 5.83,12.86 6.11,13.65L5.64,14.12C4.46,15.29 4.46,17.19 5.64,18.36C6.81,19.54 8.71,19.54 9.88,18.36L12.5,15.76L10.88,14.15C10.87,14.39 10.77,14.64 10.59,14.83C10.2,15.22 9.56,15.22 9.17,14.83C8.12,13.77 7.63,12.37 7.72,11L2,5.27M12.71,4.22C14.66,2.27 17.83,2.27 19.78,4.22C21.73,6.17 21.73,9.34 19.78,11.29L18.29,12.78C18.3,11.96 18.17,11.14 17.89,10.36L18.36,9.88C19.54,8.71 19.54,6.81 18.36,5.64C17.19,4.46 15.29,4.46 14.12,5.64L10.79,8.97L9.38,7.55L12.71,4.22M13.41,9.17C13.8,8.78 14.44,8.78 14.83,9.17C16.2,10.54 16.61,12.5 16.06,14.23L14.28,12.46C14.23,11.78 13.94,11.11 13.41,10.59C13,10.2 13,9.56 13.41,9.17Z";var F2="M10,0.2C9,0.2 8.2,1 8.2,2C8.2,3 9,3.8 10,3.8C11,3.8 11.8,3 11.8,2C11.8,1 11,0.2 10,0.2M15.67,1A7.33,7.33 0 0,0 23,8.33V7A6,6 0 0,1 17,1H15.67M18.33,1C18.33,3.58 20.42,5.67 23,5.67V4.33C21.16,4.33 19.67,2.84 19.67,1H18.33M21,1A2,2 0 0,0 23,3V1H21M7.92,4.03C7.75,4.03 7.58,4.06 7.42,4.11L2,5.8V11H3.8V7.33L5.91,6.67L2,22H3.8L6.67,13.89L9,17V22H10.8V15.59L8.31,11.05L9.04,8.18L10.12,10H15V8.2H11.38L9.38,4.87C9.08,4.37 8.54,4.03 7.92,4.03Z";var R2="M23,12L19,16V13H6.83C6.42,14.17 5.31,15 4,15A3,3 0 0,1 1,12A3,3 0 0,1 4,9C5.31,9 6.42,9.83 6.83,11H19V8L23,12Z";var D2="M23,12H17V10L20.39,6H17V4H23V6L19.62,10H23V12M15,16H9V14L12.39,10H9V8H15V10L11.62,14H15V16M7,20H1V18L4.39,14H1V12H7V14L3.62,18H7V20Z";var E2="M21,9L17,5V8H10V10H17V13M7,11L3,15L7,19V16H14V14H7V11Z";var $2="M16,6L18.29,8.29L13.41,13.17L9.41,9.17L2,16.59L3.41,18L9.41,12L13.41,16L19.71,9.71L22,12V6H16Z";var N2="M17.75,4.09L15.22,6.03L16.13,9.09L13.5,7.28L10.87,9.09L11.78,6.03L9.25,4.09L12.44,4L13.5,1L14.56,4L17.75,4.09M21.25,11L19.61,12.25L20.2,14.23L18.5,13.06L16.8,14.23L17.39,12.25L15.75,11L17.81,10.95L18.5,9L19.19,10.95L21.25,11M18.97,15.95C19.8,15.87 20.69,17.05 20.16,17.8C19.84,18.25 19.5,18.67 19.08,19.07C15.17,23 8.84,23 4.94,19.07C1.03,15.17 1.03,8.83 4.94,4.93C5.34,4.53 5.76,4.17 6.21,3.85C6.96,3.32 8.14,4.21 8.06,5.04C7.79,7.9 8.75,10.87 10.95,13.06C13.14,15.26 16.1,16.22 18.97,15.95M17.33,17.97C14.5,17.81 11.7,16.64 9.53,14.5C7.36,12.31 6.2,9.5 6.04,6.68C3.23,9.82 3.34,14.64 6.35,17.66C9.37,20.67 14.19,20.78 17.33,17.97Z";var _5=H=>A`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${H} /></svg>`,k1=(H,C)=>A`<span class="chip ${C}">${H}</span>`,W2=(H,C)=>A`<span class="badge ${C}">${_5(H)}</span>`;var I2=(H,C,V=p)=>A`<section class="stack" aria-label=${H}>
    <div class="row spread">
      <h2>${H}</h2>
      ${V}
    </div>
    ${C}
  </section>`,U2=H=>A`<dl class="figures">
    ${H.map(([C,V])=>A`<div>
          <dt class="small">${V}</dt>
          <dd>${C}</dd>
        </div>`)}
  </dl>`,J=H=>H===p?p:A`<div class="actions">${H}</div>`,R=(...H)=>H.filter(Boolean).join(" \xB7 ");var _2={pattern_confirmed:["Pattern confirmed",R2],pattern_unconfirmed:["Pattern unconfirmed",T2],dormant:["Dormant",D2],resumed:["Resumed",y2],burst:["Burst",w2],routine_late:["Late",k2],unusually_quiet:["Unusually quiet",N2],unusually_active:["Unusually active",F2],signature_changed:["Behaves differently",B2],layout_changed:["Out of place",E2],drift:["Slow drift",$2],fact_conflict:["A habit changed",b2]},B1={L0:"simulated",L1:"from imported history",L4:"observed live"},G5={confirmed:"good",usual:"good",done:"good",candidate:"info",learning:"info",waiting:"info",dormant:"warning",changed:"warning",unusually_quiet:"warning",unusually_active:"warning",late:"bad"},p1=H=>k1(c1(H),G5[H]??"neutral"),G2={no_sensors:"No motion, presence or door sensor is followed.",sensors_unavailable:"Too many of its sensors are unavailable.",presence_unknown:"It isn't known whether anyone is home.",nobody_home:"Nobody is home."};function K1({name:H,predicate:C,weekdays:V}){let L=r=>z[r].slice(0,3),M=F(7,r=>V.includes(r)).map(([r,e])=>e-r>1?`${L(r)}\u2013${L(e-1)}`:L(r));return R(H,C.replaceAll("_"," "),V.length<7&&M.join(", "))}var Q5={accepted:"accepted as the new normal",resumed:"resumed"};function Q2(H,C=p){let[V,L]=_2[H.kind]??[c1(H.kind),P2],M=H.kind==="routine_late"?"bad":"warning";return A`<li class="item">
    ${W2(L,H.open&&!H.dismissed?M:"neutral")}
    <div class="stack">
      <p>${H.summary}</p>
      <p class="small">
        ${R(V,z5(H),Q5[H.resolution??""],B1[H.evidence_level])}
      </p>
      ${H.note?A`<p class="small">${H.note}</p>`:p} ${K5(H)}
      ${J(C)}
    </div>
  </li>`}function z2(H){return H===null?p:H.dismissed?A`<p class="notice neutral">Dismissed: ${H.summary}</p>`:A`<p class="notice warning">${H.summary}</p>`}function z5({started_at:H,detected_at:C,closed_at:V,details:L}){return V===null&&L.expected?`as of ${T(C)}, ongoing`:V===null?`since ${T(H??C)}`:S2(H??C,V)}function K5({details:H,started_at:C,detected_at:V}){let{expected:L,seen:M,unit:r,baseline:e,peak_magnitude:d,most_similar_day:o,also:a}=H;if(!e||!L||M===void 0)return p;let i=!!r||L.low!==L.high,t=[["Expected",i&&`${v(L.low)} to ${v(L.high)} ${r??""}`],["Seen",i&&`${v(M)} ${r??""}`],["At its peak",!!d&&`${v(d)} \xD7 the threshold`],["Began",C&&T(C)],["Noticed",T(V)],["Normal learned from",!!e.sample_days&&Z(e.sample_days,"day")],["Most similar normal day",o&&K(o)],["Also",a?.join(" ")]];return A`<details>
    <summary>Evidence</summary>
    <table class="plain">
      ${t.map(([x,n])=>n?A`<tr>
              <th scope="row" class="quiet">${x}</th>
              <td class="text">${n}</td>
            </tr>`:p)}
    </table>
  </details>`}var q1=({title:H,state:C,about:V,picture:L,finding:M,actions:r})=>A`<article class="card">
    <header>
      <h3>${H}</h3>
      ${p1(C)}
      <p class="quiet">${V}</p>
    </header>
    ${L} ${z2(M)} ${J(r)}
  </article>`;function K2({ready:H,learned_days:C,days_needed:V}){return H?`Learned from ${Z(C,"day")}.`:`Still learning: ${C} of ${V} days.`}function q2(H,C=p){let{summary:V,last_seen:L,dormant:M,pattern_type:r}=H.rhythm;return q1({title:H.name,state:M?"dormant":r.replace("_recurring",""),about:`${V} Last on ${T(L)}.`,picture:c2(H),finding:H.finding,actions:C})}var j2=(H,C=p)=>q1({title:H.area===null?"Whole home":H.name,state:H.state,about:`${G2[H.reason??""]??""} ${K2(H)}`,picture:f2(H),finding:H.finding,actions:C}),X2=(H,C=p)=>q1({title:H.name,state:H.state,about:H.ready?H.summary:K2(H),picture:h2(H),finding:H.finding,actions:C});function Y2({edges_seconds:H,counts:C}){let V=H.at(-1),L=Math.max(1,...C),M=i=>`${W(H[i])} to ${W(H[i+1])}`,r=C.map((i,t)=>A`<div
        class="bar"
        style=${y(H[t]/V,H[t+1]/V)}
        title="${M(t)}: ${Z(i,"time")}"
      >
        <i style=${S({height:i?`max(2px, ${h(i/L)})`:"0"})}></i>
      </div>`),o=(V<=60||V%180===0?[0,1/3,2/3,1]:[0,.2,.4,.6,.8,1]).map(i=>({at:i,text:i?W(i*V):"Delay"})),a=C.flatMap((i,t)=>i?[`${M(t)}: ${i}`]:[]);return f("histogram",`Histogram of delays. ${a.join("; ")}`,[g1([v(L),"0"]),A`<div class="plot">${I(Y([],[0,1]))}${r}</div>`,g(o)],[])}var q5={group:"the two belong to one group",same_device:"the two belong to one device",automation:"an automation does this",simultaneous:"the two change together"},j5={discovery:"Discovery",validation:"Validation",recheck:"Re-check",earlier:"Earlier"},X5={passed:"Passed",failed:"Failed",open:"Ongoing"};function C5(H,C=p){let{anchor_hits:V,anchor_count:L,typical_delay_seconds:M}=H;return A`<article class="card">
    <header>
      <h3>
        ${H.text_a} <span aria-hidden="true" class="quiet">→</span
        ><span class="unseen">, then</span> ${H.text_b}
      </h3>
      ${Y5(H)}
      <p class="small">
        ${R(`Within ${W(H.lag_window_seconds)}`,q5[H.trivial_reason??""],H.repeats&&"repeats a stronger pattern",B1[H.evidence_level])}
      </p>
    </header>
    ${U2([[`${v(V)} of ${v(L)}`,"times it followed"],[H5(H.expected_count),"by chance"],[M===null?"\u2013":W(M),"typical delay"]])}
    ${Y2(H.delay_histogram)} ${J5(H.windows)}
    <p class="small">${H.note}</p>
    ${J(C)}
  </article>`}var H5=H=>H<.1?"< 0.1":v(+H.toFixed(1));function Y5({status:H,dismissed:C,confirmed_at:V}){return C?p1("dismissed"):H==="unconfirmed"&&V?k1("No longer holds","neutral"):p1(H)}function J5(H){let C=H.findLastIndex(M=>M.kind==="discovery"),V=H.filter((M,r)=>[C,C+1,H.length-1].includes(r)),L=H.filter(M=>!V.includes(M));return A`${J2(V)}
  ${L.length?A`<details>
          <summary>Other windows (${L.length})</summary>
          ${J2(L)}
        </details>`:p}`}var J2=H=>A`<table class="plain">
    <thead>
      <tr>
        <th>Window</th>
        <th class="numeric">Followed</th>
        <th class="numeric">Chance</th>
        <th class="numeric">Test</th>
      </tr>
    </thead>
    <tbody>
      ${H.map(C=>A`<tr>
            <th scope="row">
              ${j5[C.kind]}
              <span class="quiet whole">${Q1(C.start,C.end)}</span>
            </th>
            <td class="numeric whole">${v(C.anchor_hits)} of ${v(C.anchor_count)}</td>
            <td class="numeric whole">${H5(C.expected_count)}</td>
            <td class="numeric">${C.outcome?X5[C.outcome]:"\u2013"}</td>
          </tr>`)}
    </tbody>
  </table>`;var C3=365*86400*1e3;function L5(H,C,V){let L=Date.parse(C),M=H.map(i=>Date.parse(i.versions[0].valid_from)),r=Math.min(L-86400*1e3,...M),e=i=>i?(Date.parse(i)-r)/(L-r):1,d=H.map(i=>A`<div class="track">
        <p>${K1(i)} <span class="quiet">${H3(i)}</span></p>
        <div class="lane">
          ${i.versions.map(t=>A`<span
                class="version ${t.valid_to?"ended":""}"
                style=${y(e(t.valid_from),e(t.valid_to))}
                title=${V5(t)}
                >${t.value_text}</span
              >`)}
          ${V?A`<i class="cursor" style=${S({left:h(a1(e(V)))})}></i>`:p}
        </div>
      </div>`),o=[0,.25,.5,.75,1].map((i,t)=>({at:i,text:(L-r>C3/2?N:O)(r+i*(L-r)),minor:t%2>0})),a=H.map(i=>`${K1(i)}: ${i.versions.map(V5).join(", then ")}.`);return f("timeline",`Timeline. ${a.join(" ")}`,[d,g(o)],[["usual","Holds now"],H.some(i=>i.versions[0].valid_to)&&["away","Held then"],V!==void 0&&["cursor","The chosen date"]])}var V5=({value_text:H,valid_from:C,valid_to:V})=>`${H} from ${N(C)}${V?` to ${N(V)}`:""}`;function H3({versions:H}){let C=H.at(-1);return C.valid_to?`(ended on ${O(C.valid_to)})`:H.length>1?`(${C.value_text} since ${O(C.valid_from)})`:""}var M5=s`
  :host {
    --ink: var(--primary-text-color);
    --quiet: var(--secondary-text-color);
    --line: var(--divider-color);
    --surface: var(--ha-card-background, var(--card-background-color));
    --accent: var(--primary-color);
    --alert: var(--warning-color);
    /* A theme's colours are made for icons. Mixed with the text's, they can be read as text. */
    --accent-ink: color-mix(in srgb, var(--accent) 66%, var(--ink));
    --wash: color-mix(in srgb, var(--ink) 5%, transparent);
    display: block;
    color: var(--ink);
    font-family: var(--ha-font-family-body, Roboto, system-ui, sans-serif);
    font-size: var(--ha-font-size-m, 14px);
    line-height: 1.45;
  }
  * {
    box-sizing: border-box;
  }
  h1,
  h2,
  h3,
  p,
  ul,
  ol,
  dl,
  dd,
  figure {
    margin: 0;
    padding: 0;
  }
  h2,
  h3,
  p,
  dd,
  .text {
    overflow-wrap: anywhere;
  }
  ul,
  ol {
    list-style: none;
  }
  h2 {
    font-size: 1.3em;
    font-weight: 400;
  }
  h3 {
    font-size: 1.15em;
    font-weight: 500;
    line-height: 1.35;
  }
  strong {
    font-weight: 500;
  }
  a {
    color: var(--accent-ink);
  }
  :focus-visible {
    outline: 2px solid var(--accent-ink);
    outline-offset: 2px;
  }
  [tabindex="-1"]:focus-visible {
    outline: none;
  }
  .icon {
    flex: none;
    width: 20px;
    height: 20px;
    fill: currentColor;
  }
  .quiet {
    color: var(--quiet);
  }
  .small {
    color: var(--quiet);
    font-size: 0.86em;
  }
  .whole {
    white-space: nowrap;
  }
  .unseen {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
  }
`;var r5=s`
  button,
  input,
  select {
    color: inherit;
    font: inherit;
  }
  button,
  a.button {
    display: inline-flex;
    align-items: center;
    justify-content: center;
    gap: 6px;
    min-height: 40px;
    padding: 0 12px;
    border: 0;
    border-radius: 20px;
    background: none;
    color: var(--accent-ink);
    font-weight: 500;
    text-decoration: none;
    white-space: nowrap;
    cursor: pointer;
  }
  :is(button, a.button):hover {
    background: color-mix(in srgb, var(--accent) 12%, transparent);
  }
  :is(button, a.button).filled {
    padding: 0 20px;
    background: var(--accent-ink);
    color: var(--card-background-color);
  }
  :is(button, a.button).round {
    flex: none;
    width: 44px;
    height: 44px;
    padding: 0;
    border-radius: 50%;
    color: inherit;
  }
  .round .icon {
    width: 24px;
    height: 24px;
  }
  button:disabled,
  button[aria-disabled="true"] {
    opacity: 0.4;
    pointer-events: none;
  }
  .field {
    display: flex;
    flex: 1 1 105px;
    flex-direction: column;
    gap: 2px;
    min-width: 0;
  }
  .field:has([type^="date"], [type="time"], [type="number"]) {
    flex-basis: 200px;
  }
  .field.wide {
    flex: 3 1 260px;
  }
  .field > input,
  .field > select {
    width: 100%;
    height: 42px;
    padding: 0 12px;
    border: 1px solid color-mix(in srgb, var(--ink) 28%, transparent);
    border-radius: 8px;
    background: var(--card-background-color);
    outline-offset: -1px;
    text-overflow: ellipsis;
  }
  .field > select {
    padding-inline-end: 32px;
    background-image: conic-gradient(from -45deg at 50% 100%, var(--quiet) 90deg, transparent 0);
    background-position: right 12px center;
    background-size: 10px 5px;
    background-repeat: no-repeat;
    appearance: none;
  }
  .stack > label.field {
    flex: none;
  }
  .fields {
    display: flex;
    flex-wrap: wrap;
    align-items: flex-end;
    gap: 8px 12px;
  }
  .fields.single,
  .spread > .fields {
    flex-wrap: nowrap;
    max-width: 100%;
  }
  .spread > .fields:has(.wide) {
    flex: 0 1 400px;
  }
  .spread > .fields > .field:not(.wide) {
    flex: none;
    min-width: 120px;
    max-width: 220px;
  }
  .check {
    display: inline-flex;
    align-items: center;
    gap: 8px;
    min-height: 42px;
    cursor: pointer;
  }
  .check input {
    flex: none;
    width: 18px;
    height: 18px;
    margin: 0;
    accent-color: var(--accent-ink);
  }
  .boxes {
    display: flex;
    flex-wrap: wrap;
    column-gap: 16px;
  }
  ::-webkit-calendar-picker-indicator {
    filter: brightness(0) invert(0.55);
  }
  fieldset {
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }
  legend {
    padding: 0;
  }
  progress {
    width: 100%;
    height: 6px;
    overflow: hidden;
    border: 0;
    border-radius: 3px;
    background: var(--line);
    appearance: none;
  }
  progress::-webkit-progress-bar {
    background: none;
  }
  progress::-webkit-progress-value {
    background: var(--accent);
  }
  progress::-moz-progress-bar {
    background: var(--accent);
  }
  .pager {
    justify-content: flex-end;
    gap: 0;
  }
  .pager > span {
    margin-inline-end: 12px;
  }
`;var e5=s`
  .stack,
  .sections,
  .card {
    display: flex;
    flex-direction: column;
    gap: 12px;
    min-width: 0;
  }
  .sections {
    gap: 28px;
  }
  .grid {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(100%, 420px), 1fr));
    gap: 12px;
  }
  .columns {
    display: flex;
    flex-wrap: wrap;
    gap: 28px 24px;
  }
  .columns > :first-child {
    flex: 2 1 480px;
  }
  .columns > :last-child {
    flex: 1 1 300px;
  }
  .columns.even > * {
    flex: 1 1 420px;
  }
  .row {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
  }
  .spread {
    justify-content: space-between;
  }
  section > .spread:first-child {
    min-height: 40px;
    align-items: flex-end;
  }
  section > .spread > h2 {
    padding-bottom: 6px;
  }
  .card {
    position: relative;
    padding: 16px;
    border: var(--ha-card-border-width, 1px) solid var(--ha-card-border-color, var(--line));
    border-radius: var(--ha-card-border-radius, 12px);
    background: var(--surface);
    box-shadow: var(--ha-card-box-shadow, none);
    break-inside: avoid;
  }
  .card > header {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: start;
    gap: 2px 12px;
  }
  .card > header > p {
    grid-column: 1 / -1;
  }
  .card > .actions {
    margin-top: auto;
  }
  .card.list {
    gap: 0;
    padding-block: 2px;
  }
  .list > li {
    padding-block: 14px;
  }
  .list.dense > li {
    padding-block: 8px;
  }
  .list > li + li {
    border-top: 1px solid var(--line);
  }
  .item {
    display: flex;
    gap: 14px;
  }
  .item.centred {
    align-items: center;
  }
  .item > .stack {
    flex: 1;
    gap: 4px;
  }
  .actions {
    display: flex;
    flex-wrap: wrap;
    margin: 0 -12px -8px;
  }
  .actions > * {
    min-height: 36px;
  }
  .good {
    --tone: var(--success-color);
  }
  .warning {
    --tone: var(--warning-color);
  }
  .bad {
    --tone: var(--error-color);
  }
  .info {
    --tone: var(--accent);
  }
  .neutral {
    --tone: var(--quiet);
  }
  .chip,
  .badge {
    flex: none;
    background: color-mix(in srgb, var(--tone) 16%, transparent);
    color: color-mix(in srgb, var(--tone) 50%, var(--ink));
  }
  .chip {
    padding: 2px 10px;
    border-radius: 12px;
    font-size: 0.86em;
    font-weight: 500;
    white-space: nowrap;
  }
  .badge {
    display: grid;
    place-items: center;
    width: 40px;
    height: 40px;
    border-radius: 50%;
  }
  .notice {
    display: flex;
    align-items: center;
    gap: 12px;
    padding: 12px 16px;
    border-radius: 8px;
    background: color-mix(in srgb, var(--tone) 13%, transparent);
  }
  .notice > .icon {
    color: var(--tone);
  }
  .notice > .text {
    flex: 1;
  }
  .empty {
    align-items: center;
    gap: 6px;
    padding: 32px 24px;
    text-align: center;
  }
  .empty .icon {
    width: 36px;
    height: 36px;
    color: var(--quiet);
  }
  .empty p {
    max-width: 56ch;
    text-wrap: balance;
  }
  .figures {
    display: flex;
    flex-wrap: wrap;
    gap: 8px 28px;
  }
  .figures > div {
    display: flex;
    flex-direction: column-reverse;
  }
  .figures dd {
    font-size: 1.4em;
    line-height: 1.25;
  }
  table.plain {
    width: 100%;
    border-collapse: collapse;
    font-size: 0.93em;
    font-variant-numeric: tabular-nums;
  }
  .plain th,
  .plain td {
    padding: 5px 0;
    border-top: 1px solid var(--line);
    font-weight: 400;
    text-align: start;
    vertical-align: top;
  }
  .plain tr > * + * {
    padding-inline-start: 12px;
  }
  .plain thead th {
    border: 0;
    color: var(--quiet);
  }
  .plain .numeric {
    text-align: end;
  }
  summary {
    width: fit-content;
    padding-block: 3px;
    border-radius: 4px;
    color: var(--accent-ink);
    cursor: pointer;
  }
  details[open] > summary {
    margin-bottom: 6px;
  }
  .pages {
    position: relative;
    scroll-margin-top: 120px;
  }
  .answer:not(:has(*)) {
    margin-top: -12px;
  }
  .value {
    overflow-wrap: break-word;
  }
  .cycle {
    display: flex;
    align-items: center;
    gap: 8px;
  }
  .loading {
    padding: 16px;
  }
  [aria-busy="true"] {
    opacity: 0.6;
    transition: opacity 0.2s 0.3s;
  }
`;var t5=s`
  figure {
    --hatch: repeating-linear-gradient(
      135deg,
      color-mix(in srgb, var(--ink) 38%, transparent) 0 1px,
      transparent 1px 4px
    );
    --usual: color-mix(in srgb, var(--accent) 24%, transparent);
    --deviation: color-mix(in srgb, var(--alert) 24%, var(--card-background-color));
    --away: color-mix(in srgb, var(--ink) 8%, transparent);
    --excluded: color-mix(in srgb, #926bc7 32%, transparent);
    color: var(--quiet);
    font-size: 11px;
    line-height: 14px;
    font-variant-numeric: tabular-nums;
    container-type: inline-size;
    direction: ltr;
    print-color-adjust: exact;
  }
  .frame {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 4px 6px;
  }
  .plot,
  .x-axis,
  .lane {
    position: relative;
    min-width: 0;
  }
  .plot > *,
  .lane > * {
    position: absolute;
    top: 0;
    height: 100%;
  }
  figure svg {
    left: 0;
    width: 100%;
    overflow: visible;
    pointer-events: none;
  }
  figure path {
    fill: none;
    vector-effect: non-scaling-stroke;
  }
  .rule {
    stroke: var(--line);
  }
  .x-axis {
    grid-column: 2;
    height: 14px;
  }
  .x-axis > span {
    position: absolute;
    translate: -50%;
    white-space: nowrap;
  }
  .x-axis > .first {
    translate: 0;
  }
  .x-axis > .last {
    translate: -100%;
  }
  @container (max-width: 480px) {
    .x-axis > .minor {
      display: none;
    }
  }
  .y-axis {
    display: flex;
    flex-direction: column;
    justify-content: space-between;
    text-align: right;
    white-space: nowrap;
  }
  .y-axis.values {
    margin-block: -7px;
  }
  .legend {
    display: flex;
    flex-wrap: wrap;
    gap: 4px 14px;
    margin-top: 8px;
  }
  .legend > span {
    display: inline-flex;
    align-items: center;
    gap: 5px;
  }
  .legend i {
    width: 14px;
    height: 10px;
    border-radius: 2px;
  }
  .unobserved {
    background: var(--hatch);
  }
  .usual {
    background: var(--usual);
  }
  .away {
    background: var(--away);
  }
  .excluded {
    background: var(--excluded);
  }
  .deviation {
    min-width: 2px;
    border-top: 3px solid var(--alert);
    background: var(--deviation);
    opacity: 0.85;
  }
  .legend .stroke {
    height: 2px;
    background: var(--accent-ink);
  }
  .legend .tick {
    width: 2px;
    background: var(--ink);
  }

  .histogram .plot {
    height: 72px;
    margin-top: 7px;
  }
  .histogram .y-axis {
    margin-top: 0;
  }
  .bar {
    display: flex;
    align-items: flex-end;
    padding-inline: 1px;
  }
  .bar > i {
    flex: 1;
    border-radius: 2px 2px 0 0;
    background: var(--accent);
  }

  .actogram .lanes {
    position: relative;
  }
  .actogram .lanes > svg {
    position: absolute;
    top: 0;
    height: 100%;
  }
  .actogram .lane,
  .actogram .y-axis > span {
    height: var(--lane);
    line-height: var(--lane);
  }
  .actogram .lane.monday {
    box-shadow: 0 -1px var(--line);
  }
  .marks {
    stroke: var(--ink);
    stroke-width: 2px;
  }

  .heat-map .y-axis > span,
  .heat-map .week > div {
    height: clamp(20px, 4.6cqw, 30px);
  }
  .heat-map .y-axis > span {
    align-content: center;
  }
  .heat-map .y-axis > .today {
    color: var(--ink);
    font-weight: 700;
  }
  .week,
  .week > div {
    display: grid;
    gap: 2px;
  }
  .week > div {
    grid-template-columns: repeat(24, minmax(0, 1fr));
  }
  .cell {
    display: grid;
    place-items: center;
    border-radius: 2px;
  }
  .heat-map .cell {
    background-color: color-mix(in srgb, var(--accent) var(--share), var(--wash));
  }
  .cell.now,
  .legend .now {
    outline: 1.5px solid var(--ink);
  }
  .cell > i,
  .legend .dot {
    aspect-ratio: 1;
    border-radius: 50%;
    background: var(--ink);
  }
  .legend .dot {
    width: 8px;
    height: 8px;
  }
  .legend .now {
    width: 8px;
    margin-inline: 2px;
  }
  .legend .scale {
    width: 44px;
    background: linear-gradient(90deg, var(--wash), var(--accent));
  }

  .band-chart .plot {
    height: 140px;
  }
  .band-chart {
    padding-top: 7px;
  }
  .band-chart .x-axis {
    margin-top: 3px;
  }
  figure .band {
    fill: var(--usual);
  }
  .readings {
    stroke: var(--accent-ink);
    stroke-width: 1.25px;
    stroke-linecap: round;
    stroke-linejoin: round;
  }

  .timeline .frame {
    grid-template-columns: 0 1fr;
    column-gap: 0;
  }
  .timeline .lane {
    height: 24px;
  }
  .timeline .track {
    grid-column: 2;
    min-width: 0;
    margin-bottom: 6px;
  }
  .timeline .track > p {
    margin-bottom: 2px;
    color: var(--ink);
    font-size: 13px;
    line-height: 18px;
  }
  .timeline .lane {
    border-radius: 4px;
    background: var(--wash);
  }
  .version {
    min-width: 4px;
    overflow: hidden;
    border-left: 2px solid var(--accent);
    background: var(--usual);
    color: var(--ink);
    font-size: 12px;
    line-height: 24px;
    text-indent: 6px;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .version.ended {
    border-color: var(--quiet);
    background: var(--away);
  }
  .cursor {
    width: 2px;
    background: var(--alert);
  }
`;var i5=[M5,e5,r5,t5];var l=JSON.parse(document.getElementById("report").textContent);l2(l.time_zone,navigator.language);var A5=H=>A`<ul class="card list">
    ${H.map(C=>Q2(C))}
  </ul>`;function U(H,{rows:C,total:V},L){let M=`The first ${C.length} of ${v(V)}`,r=I2(H,V?L(C):A`<p class="card quiet">None in this history.</p>`,V>C.length?A`<span class="quiet">${M}</span>`:p);return{title:H,total:V,body:r}}function y1(H){return C=>A`<div class="grid">${C.map(V=>H(V))}</div>`}var C1=class extends P{render(){let C=[U("Open at the end",l.open,A5),U("Patterns",l.patterns,y1(C5)),U("Routines",l.routines,y1(q2)),U("Rooms",l.rooms,y1(j2)),U("Appliances and climate",l.appliances,y1(X2)),U("Habits over time",l.timeline,L=>A`<div class="card">${L5(L,l.end)}</div>`),U("Earlier findings",l.earlier,A5)],V=L=>this.renderRoot.querySelectorAll("section")[L].scrollIntoView();return A`<main class="sections">
      <header class="stack">
        <h1>${l.title}</h1>
        <p class="quiet">
          ${R(`Home Rhythms replayed ${N(l.start)} to ${N(l.end)}`,Z(l.entities,"entity","entities"),`times in ${l.time_zone}`,"\u201Ctoday\u201D is the last day")}
        </p>
        <nav class="actions" aria-label="Contents">
          ${C.map(({title:L,total:M},r)=>A`<button @click=${()=>V(r)}>${L} (${v(M)})</button>`)}
        </nav>
      </header>
      ${C.map(({body:L})=>L)}
      <p class="small">This page shows when the home is empty. Share it with care.</p>
    </main>`}};C1.styles=[i5,s`
      /* Home Assistant's default themes. */
      :host {
        --primary-text-color: light-dark(#141414, #e1e1e1);
        --secondary-text-color: light-dark(#5e5e5e, #9b9b9b);
        --divider-color: light-dark(#0000001f, #e1e1e11f);
        --card-background-color: light-dark(#fff, #1c1c1c);
        --primary-color: #009ac7;
        --success-color: #43a047;
        --warning-color: #ffa600;
        --error-color: #db4437;
        min-height: 100vh;
        background: light-dark(#fafafa, #111);
      }
      main {
        max-width: 1400px;
        margin: auto;
        padding: clamp(12px, 3vw, 32px);
      }
      h1 {
        font-size: 2em;
        font-weight: 400;
        overflow-wrap: anywhere;
      }
    `],C1=X1([n2("home-rhythms-report")],C1);document.body.append(new C1);
/*! Bundled license information:

@lit/reactive-element/css-tag.js:
  (**
   * @license
   * Copyright 2019 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

@lit/reactive-element/reactive-element.js:
lit-html/lit-html.js:
lit-element/lit-element.js:
@lit/reactive-element/decorators/custom-element.js:
@lit/reactive-element/decorators/property.js:
@lit/reactive-element/decorators/state.js:
@lit/reactive-element/decorators/event-options.js:
@lit/reactive-element/decorators/base.js:
@lit/reactive-element/decorators/query.js:
@lit/reactive-element/decorators/query-all.js:
@lit/reactive-element/decorators/query-async.js:
@lit/reactive-element/decorators/query-assigned-nodes.js:
lit-html/directive.js:
  (**
   * @license
   * Copyright 2017 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

lit-html/is-server.js:
  (**
   * @license
   * Copyright 2022 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

@lit/reactive-element/decorators/query-assigned-elements.js:
  (**
   * @license
   * Copyright 2021 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

lit-html/directives/style-map.js:
lit-html/directives/class-map.js:
  (**
   * @license
   * Copyright 2018 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)
*/
