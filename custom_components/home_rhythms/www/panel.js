/*! Built from frontend/ by `npm run build`. Includes Lit (BSD-3-Clause) and Material Design Icons (Apache-2.0). */
var Y3=Object.defineProperty;var X3=Object.getOwnPropertyDescriptor;var m=(V,C,H,L)=>{for(var M=L>1?void 0:L?X3(C,H):C,r=V.length-1,e;r>=0;r--)(e=V[r])&&(M=(L?e(C,H,M):e(M))||M);return L&&M&&Y3(C,H,M),M};var a5="M12,20A7,7 0 0,1 5,13A7,7 0 0,1 12,6A7,7 0 0,1 19,13A7,7 0 0,1 12,20M12,4A9,9 0 0,0 3,13A9,9 0 0,0 12,22A9,9 0 0,0 21,13A9,9 0 0,0 12,4M12.5,8H11V14L15.75,16.85L16.5,15.62L12.5,13.25V8M7.88,3.39L6.6,1.86L2,5.71L3.29,7.24L7.88,3.39M22,5.72L17.4,1.86L16.11,3.39L20.71,7.25L22,5.72Z";var A5="M11,15H13V17H11V15M11,7H13V13H11V7M12,2C6.47,2 2,6.5 2,12A10,10 0 0,0 12,22A10,10 0 0,0 22,12A10,10 0 0,0 12,2M12,20A8,8 0 0,1 4,12A8,8 0 0,1 12,4A8,8 0 0,1 20,12A8,8 0 0,1 12,20Z";var d5="M21,4H3A2,2 0 0,0 1,6V19A2,2 0 0,0 3,21H21A2,2 0 0,0 23,19V6A2,2 0 0,0 21,4M3,19V6H11V19H3M21,19H13V6H21V19M14,9.5H20V11H14V9.5M14,12H20V13.5H14V12M14,14.5H20V16H14V14.5Z";var p2="M15,13H16.5V15.82L18.94,17.23L18.19,18.53L15,16.69V13M19,8H5V19H9.67C9.24,18.09 9,17.07 9,16A7,7 0 0,1 16,9C17.07,9 18.09,9.24 19,9.67V8M5,21C3.89,21 3,20.1 3,19V5C3,3.89 3.89,3 5,3H6V1H8V3H16V1H18V3H19A2,2 0 0,1 21,5V11.1C22.24,12.36 23,14.09 23,16A7,7 0 0,1 16,23C14.09,23 12.36,22.24 11.1,21H5M16,11.15A4.85,4.85 0 0,0 11.15,16C11.15,18.68 13.32,20.85 16,20.85A4.85,4.85 0 0,0 20.85,16C20.85,13.32 18.68,11.15 16,11.15Z";var m2="M9.96,11.31C10.82,8.1 11.5,6 13,6C14.5,6 15.18,8.1 16.04,11.31C17,14.92 18.1,19 22,19V17C19.8,17 19,14.54 17.97,10.8C17.08,7.46 16.15,4 13,4C9.85,4 8.92,7.46 8.03,10.8C7.03,14.54 6.2,17 4,17V2H2V22H22V20H4V19C7.9,19 9,14.92 9.96,11.31Z";var n2="M21,7L9,19L3.5,13.5L4.91,12.09L9,16.17L19.59,5.59L21,7Z";var p5="M12 2C6.5 2 2 6.5 2 12S6.5 22 12 22 22 17.5 22 12 17.5 2 12 2M12 20C7.59 20 4 16.41 4 12S7.59 4 12 4 20 7.59 20 12 16.41 20 12 20M16.59 7.58L10 14.17L7.41 11.59L6 13L10 17L18 9L16.59 7.58Z";var m5="M15.41,16.58L10.83,12L15.41,7.41L14,6L8,12L14,18L15.41,16.58Z";var n5="M8.59,16.58L13.17,12L8.59,7.41L10,6L16,12L10,18L8.59,16.58Z";var l5="M19,6.41L17.59,5L12,10.59L6.41,5L5,6.41L10.59,12L5,17.59L6.41,19L12,13.41L17.59,19L19,17.59L13.41,12L19,6.41Z";var v5="M12,8A4,4 0 0,1 16,12A4,4 0 0,1 12,16A4,4 0 0,1 8,12A4,4 0 0,1 12,8M12,10A2,2 0 0,0 10,12A2,2 0 0,0 12,14A2,2 0 0,0 14,12A2,2 0 0,0 12,10M10,22C9.75,22 9.54,21.82 9.5,21.58L9.13,18.93C8.5,18.68 7.96,18.34 7.44,17.94L4.95,18.95C4.73,19.03 4.46,18.95 4.34,18.73L2.34,15.27C2.21,15.05 2.27,14.78 2.46,14.63L4.57,12.97L4.5,12L4.57,11L2.46,9.37C2.27,9.22 2.21,8.95 2.34,8.73L4.34,5.27C4.46,5.05 4.73,4.96 4.95,5.05L7.44,6.05C7.96,5.66 8.5,5.32 9.13,5.07L9.5,2.42C9.54,2.18 9.75,2 10,2H14C14.25,2 14.46,2.18 14.5,2.42L14.87,5.07C15.5,5.32 16.04,5.66 16.56,6.05L19.05,5.05C19.27,4.96 19.54,5.05 19.66,5.27L21.66,8.73C21.79,8.95 21.73,9.22 21.54,9.37L19.43,11L19.5,12L19.43,13L21.54,14.63C21.73,14.78 21.79,15.05 21.66,15.27L19.66,18.73C19.54,18.95 19.27,19.04 19.05,18.95L16.56,17.95C16.04,18.34 15.5,18.68 14.87,18.93L14.5,21.58C14.46,21.82 14.25,22 14,22H10M11.25,4L10.88,6.61C9.68,6.86 8.62,7.5 7.85,8.39L5.44,7.35L4.69,8.65L6.8,10.2C6.4,11.37 6.4,12.64 6.8,13.8L4.68,15.36L5.43,16.66L7.86,15.62C8.63,16.5 9.68,17.14 10.87,17.38L11.24,20H12.76L13.13,17.39C14.32,17.14 15.37,16.5 16.14,15.62L18.57,16.66L19.32,15.36L17.2,13.81C17.6,12.64 17.6,11.37 17.2,10.2L19.31,8.65L18.56,7.35L16.15,8.39C15.38,7.5 14.32,6.86 13.12,6.62L12.75,4H11.25Z";var x5="M7,2H17L13.5,9H17L10,22V14H7V2M9,4V12H12V14.66L14,11H10.24L13.76,4H9Z";var l2="M10,5V10H9V5H5V13H9V12H10V17H9V14H5V19H12V17H13V19H19V17H21V21H3V3H21V15H19V10H13V15H12V9H19V5H10Z";var w1="M13.5,8H12V13L16.28,15.54L17,14.33L13.5,12.25V8M13,3A9,9 0 0,0 4,12H1L4.96,16.03L9,12H6A7,7 0 0,1 13,5A7,7 0 0,1 20,12A7,7 0 0,1 13,19C11.07,19 9.32,18.21 8.06,16.94L6.64,18.36C8.27,20 10.5,21 13,21A9,9 0 0,0 22,12A9,9 0 0,0 13,3";var v2="M12 5.69L17 10.19V18H15V12H9V18H7V10.19L12 5.69M12 3L2 12H5V20H11V14H13V20H19V12H22";var x2="M11,9H13V7H11M12,20C7.59,20 4,16.41 4,12C4,7.59 7.59,4 12,4C16.41,4 20,7.59 20,12C20,16.41 16.41,20 12,20M12,2A10,10 0 0,0 2,12A10,10 0 0,0 12,22A10,10 0 0,0 22,12A10,10 0 0,0 12,2M11,17H13V11H11V17Z";var Z5="M2,5.27L3.28,4L20,20.72L18.73,22L13.9,17.17L11.29,19.78C9.34,21.73 6.17,21.73 4.22,19.78C2.27,17.83 2.27,14.66 4.22,12.71L5.71,11.22C5.7,12.04 5.83,12.86 6.11,13.65L5.64,14.12C4.46,15.29 4.46,17.19 5.64,18.36C6.81,19.54 8.71,19.54 9.88,18.36L12.5,15.76L10.88,14.15C10.87,14.39 10.77,14.64 10.59,14.83C10.2,15.22 9.56,15.22 9.17,14.83C8.12,13.77 7.63,12.37 7.72,11L2,5.27M12.71,4.22C14.66,2.27 17.83,2.27 19.78,4.22C21.73,6.17 21.73,9.34 19.78,11.29L18.29,12.78C18.3,11.96 18.17,11.14 17.89,10.36L18.36,9.88C19.54,8.71 19.54,6.81 18.36,5.64C17.19,4.46 15.29,4.46 14.12,5.64L10.79,8.97L9.38,7.55L12.71,4.22M13.41,9.17C13.8,8.78 14.44,8.78 14.83,9.17C16.2,10.54 16.61,12.5 16.06,14.23L14.28,12.46C14.23,11.78 13.94,11.11 13.41,10.59C13,10.2 13,9.56 13.41,9.17Z";var Z2="M9.5,3A6.5,6.5 0 0,1 16,9.5C16,11.11 15.41,12.59 14.44,13.73L14.71,14H15.5L20.5,19L19,20.5L14,15.5V14.71L13.73,14.44C12.59,15.41 11.11,16 9.5,16A6.5,6.5 0 0,1 3,9.5A6.5,6.5 0 0,1 9.5,3M9.5,5C7,5 5,7 5,9.5C5,12 7,14 9.5,14C12,14 14,12 14,9.5C14,7 12,5 9.5,5Z";var s5="M3,6H21V8H3V6M3,11H21V13H3V11M3,16H21V18H3V16Z";var u5="M10,0.2C9,0.2 8.2,1 8.2,2C8.2,3 9,3.8 10,3.8C11,3.8 11.8,3 11.8,2C11.8,1 11,0.2 10,0.2M15.67,1A7.33,7.33 0 0,0 23,8.33V7A6,6 0 0,1 17,1H15.67M18.33,1C18.33,3.58 20.42,5.67 23,5.67V4.33C21.16,4.33 19.67,2.84 19.67,1H18.33M21,1A2,2 0 0,0 23,3V1H21M7.92,4.03C7.75,4.03 7.58,4.06 7.42,4.11L2,5.8V11H3.8V7.33L5.91,6.67L2,22H3.8L6.67,13.89L9,17V22H10.8V15.59L8.31,11.05L9.04,8.18L10.12,10H15V8.2H11.38L9.38,4.87C9.08,4.37 8.54,4.03 7.92,4.03Z";var b1="M23,12L19,16V13H6.83C6.42,14.17 5.31,15 4,15A3,3 0 0,1 1,12A3,3 0 0,1 4,9C5.31,9 6.42,9.83 6.83,11H19V8L23,12Z";var S5="M23,12H17V10L20.39,6H17V4H23V6L19.62,10H23V12M15,16H9V14L12.39,10H9V8H15V10L11.62,14H15V16M7,20H1V18L4.39,14H1V12H7V14L3.62,18H7V20Z";var c5="M21,9L17,5V8H10V10H17V13M7,11L3,15L7,19V16H14V14H7V11Z";var h5="M6,2H18V8H18V8L14,12L18,16V16H18V22H6V16H6V16L10,12L6,8V8H6V2M16,16.5L12,12.5L8,16.5V20H16V16.5M12,11.5L16,7.5V4H8V7.5L12,11.5M10,6H14V6.75L12,8.75L10,6.75V6Z";var O5="M16,6L18.29,8.29L13.41,13.17L9.41,9.17L2,16.59L3.41,18L9.41,12L13.41,16L19.71,9.71L22,12V6H16Z";var f5="M17.75,4.09L15.22,6.03L16.13,9.09L13.5,7.28L10.87,9.09L11.78,6.03L9.25,4.09L12.44,4L13.5,1L14.56,4L17.75,4.09M21.25,11L19.61,12.25L20.2,14.23L18.5,13.06L16.8,14.23L17.39,12.25L15.75,11L17.81,10.95L18.5,9L19.19,10.95L21.25,11M18.97,15.95C19.8,15.87 20.69,17.05 20.16,17.8C19.84,18.25 19.5,18.67 19.08,19.07C15.17,23 8.84,23 4.94,19.07C1.03,15.17 1.03,8.83 4.94,4.93C5.34,4.53 5.76,4.17 6.21,3.85C6.96,3.32 8.14,4.21 8.06,5.04C7.79,7.9 8.75,10.87 10.95,13.06C13.14,15.26 16.1,16.22 18.97,15.95M17.33,17.97C14.5,17.81 11.7,16.64 9.53,14.5C7.36,12.31 6.2,9.5 6.04,6.68C3.23,9.82 3.34,14.64 6.35,17.66C9.37,20.67 14.19,20.78 17.33,17.97Z";var s2=globalThis,u2=s2.ShadowRoot&&(s2.ShadyCSS===void 0||s2.ShadyCSS.nativeShadow)&&"adoptedStyleSheets"in Document.prototype&&"replace"in CSSStyleSheet.prototype,U2=Symbol(),g5=new WeakMap,Y1=class{constructor(C,H,L){if(this._$cssResult$=!0,L!==U2)throw Error("CSSResult is not constructable. Use `unsafeCSS` or `css` instead.");this.cssText=C,this.t=H}get styleSheet(){let C=this.o,H=this.t;if(u2&&C===void 0){let L=H!==void 0&&H.length===1;L&&(C=g5.get(H)),C===void 0&&((this.o=C=new CSSStyleSheet).replaceSync(this.cssText),L&&g5.set(H,C))}return C}toString(){return this.cssText}},k5=V=>new Y1(typeof V=="string"?V:V+"",void 0,U2),T=(V,...C)=>{let H=V.length===1?V[0]:C.reduce((L,M,r)=>L+(e=>{if(e._$cssResult$===!0)return e.cssText;if(typeof e=="number")return e;throw Error("Value passed to 'css' function must be a 'css' function result: "+e+". Use 'unsafeCSS' to pass non-literal values, but take care to ensure page security.")})(M)+V[r+1],V[0]);return new Y1(H,V,U2)},y5=(V,C)=>{if(u2)V.adoptedStyleSheets=C.map(H=>H instanceof CSSStyleSheet?H:H.styleSheet);else for(let H of C){let L=document.createElement("style"),M=s2.litNonce;M!==void 0&&L.setAttribute("nonce",M),L.textContent=H.cssText,V.appendChild(L)}},G2=u2?V=>V:V=>V instanceof CSSStyleSheet?(C=>{let H="";for(let L of C.cssRules)H+=L.cssText;return k5(H)})(V):V;var{is:J3,defineProperty:C0,getOwnPropertyDescriptor:H0,getOwnPropertyNames:V0,getOwnPropertySymbols:L0,getPrototypeOf:M0}=Object,S2=globalThis,w5=S2.trustedTypes,r0=w5?w5.emptyScript:"",e0=S2.reactiveElementPolyfillSupport,X1=(V,C)=>V,J1={toAttribute(V,C){switch(C){case Boolean:V=V?r0:null;break;case Object:case Array:V=V==null?V:JSON.stringify(V)}return V},fromAttribute(V,C){let H=V;switch(C){case Boolean:H=V!==null;break;case Number:H=V===null?null:Number(V);break;case Object:case Array:try{H=JSON.parse(V)}catch{H=null}}return H}},B1=(V,C)=>!J3(V,C),b5={attribute:!0,type:String,converter:J1,reflect:!1,useDefault:!1,hasChanged:B1};Symbol.metadata??=Symbol("metadata"),S2.litPropertyMetadata??=new WeakMap;var L1=class extends HTMLElement{static addInitializer(C){this._$Ei(),(this.l??=[]).push(C)}static get observedAttributes(){return this.finalize(),this._$Eh&&[...this._$Eh.keys()]}static createProperty(C,H=b5){if(H.state&&(H.attribute=!1),this._$Ei(),this.prototype.hasOwnProperty(C)&&((H=Object.create(H)).wrapped=!0),this.elementProperties.set(C,H),!H.noAccessor){let L=Symbol(),M=this.getPropertyDescriptor(C,L,H);M!==void 0&&C0(this.prototype,C,M)}}static getPropertyDescriptor(C,H,L){let{get:M,set:r}=H0(this.prototype,C)??{get(){return this[H]},set(e){this[H]=e}};return{get:M,set(e){let o=M?.call(this);r?.call(this,e),this.requestUpdate(C,o,L)},configurable:!0,enumerable:!0}}static getPropertyOptions(C){return this.elementProperties.get(C)??b5}static _$Ei(){if(this.hasOwnProperty(X1("elementProperties")))return;let C=M0(this);C.finalize(),C.l!==void 0&&(this.l=[...C.l]),this.elementProperties=new Map(C.elementProperties)}static finalize(){if(this.hasOwnProperty(X1("finalized")))return;if(this.finalized=!0,this._$Ei(),this.hasOwnProperty(X1("properties"))){let H=this.properties,L=[...V0(H),...L0(H)];for(let M of L)this.createProperty(M,H[M])}let C=this[Symbol.metadata];if(C!==null){let H=litPropertyMetadata.get(C);if(H!==void 0)for(let[L,M]of H)this.elementProperties.set(L,M)}this._$Eh=new Map;for(let[H,L]of this.elementProperties){let M=this._$Eu(H,L);M!==void 0&&this._$Eh.set(M,H)}this.elementStyles=this.finalizeStyles(this.styles)}static finalizeStyles(C){let H=[];if(Array.isArray(C)){let L=new Set(C.flat(1/0).reverse());for(let M of L)H.unshift(G2(M))}else C!==void 0&&H.push(G2(C));return H}static _$Eu(C,H){let L=H.attribute;return L===!1?void 0:typeof L=="string"?L:typeof C=="string"?C.toLowerCase():void 0}constructor(){super(),this._$Ep=void 0,this.isUpdatePending=!1,this.hasUpdated=!1,this._$Em=null,this._$Ev()}_$Ev(){this._$ES=new Promise(C=>this.enableUpdating=C),this._$AL=new Map,this._$E_(),this.requestUpdate(),this.constructor.l?.forEach(C=>C(this))}addController(C){(this._$EO??=new Set).add(C),this.renderRoot!==void 0&&this.isConnected&&C.hostConnected?.()}removeController(C){this._$EO?.delete(C)}_$E_(){let C=new Map,H=this.constructor.elementProperties;for(let L of H.keys())this.hasOwnProperty(L)&&(C.set(L,this[L]),delete this[L]);C.size>0&&(this._$Ep=C)}createRenderRoot(){let C=this.shadowRoot??this.attachShadow(this.constructor.shadowRootOptions);return y5(C,this.constructor.elementStyles),C}connectedCallback(){this.renderRoot??=this.createRenderRoot(),this.enableUpdating(!0),this._$EO?.forEach(C=>C.hostConnected?.())}enableUpdating(C){}disconnectedCallback(){this._$EO?.forEach(C=>C.hostDisconnected?.())}attributeChangedCallback(C,H,L){this._$AK(C,L)}_$ET(C,H){let L=this.constructor.elementProperties.get(C),M=this.constructor._$Eu(C,L);if(M!==void 0&&L.reflect===!0){let r=(L.converter?.toAttribute!==void 0?L.converter:J1).toAttribute(H,L.type);this._$Em=C,r==null?this.removeAttribute(M):this.setAttribute(M,r),this._$Em=null}}_$AK(C,H){let L=this.constructor,M=L._$Eh.get(C);if(M!==void 0&&this._$Em!==M){let r=L.getPropertyOptions(M),e=typeof r.converter=="function"?{fromAttribute:r.converter}:r.converter?.fromAttribute!==void 0?r.converter:J1;this._$Em=M;let o=e.fromAttribute(H,r.type);this[M]=o??this._$Ej?.get(M)??o,this._$Em=null}}requestUpdate(C,H,L,M=!1,r){if(C!==void 0){let e=this.constructor;if(M===!1&&(r=this[C]),L??=e.getPropertyOptions(C),!((L.hasChanged??B1)(r,H)||L.useDefault&&L.reflect&&r===this._$Ej?.get(C)&&!this.hasAttribute(e._$Eu(C,L))))return;this.C(C,H,L)}this.isUpdatePending===!1&&(this._$ES=this._$EP())}C(C,H,{useDefault:L,reflect:M,wrapped:r},e){L&&!(this._$Ej??=new Map).has(C)&&(this._$Ej.set(C,e??H??this[C]),r!==!0||e!==void 0)||(this._$AL.has(C)||(this.hasUpdated||L||(H=void 0),this._$AL.set(C,H)),M===!0&&this._$Em!==C&&(this._$Eq??=new Set).add(C))}async _$EP(){this.isUpdatePending=!0;try{await this._$ES}catch(H){Promise.reject(H)}let C=this.scheduleUpdate();return C!=null&&await C,!this.isUpdatePending}scheduleUpdate(){return this.performUpdate()}performUpdate(){if(!this.isUpdatePending)return;if(!this.hasUpdated){if(this.renderRoot??=this.createRenderRoot(),this._$Ep){for(let[M,r]of this._$Ep)this[M]=r;this._$Ep=void 0}let L=this.constructor.elementProperties;if(L.size>0)for(let[M,r]of L){let{wrapped:e}=r,o=this[M];e!==!0||this._$AL.has(M)||o===void 0||this.C(M,void 0,r,o)}}let C=!1,H=this._$AL;try{C=this.shouldUpdate(H),C?(this.willUpdate(H),this._$EO?.forEach(L=>L.hostUpdate?.()),this.update(H)):this._$EM()}catch(L){throw C=!1,this._$EM(),L}C&&this._$AE(H)}willUpdate(C){}_$AE(C){this._$EO?.forEach(H=>H.hostUpdated?.()),this.hasUpdated||(this.hasUpdated=!0,this.firstUpdated(C)),this.updated(C)}_$EM(){this._$AL=new Map,this.isUpdatePending=!1}get updateComplete(){return this.getUpdateComplete()}getUpdateComplete(){return this._$ES}shouldUpdate(C){return!0}update(C){this._$Eq&&=this._$Eq.forEach(H=>this._$ET(H,this[H])),this._$EM()}updated(C){}firstUpdated(C){}};L1.elementStyles=[],L1.shadowRootOptions={mode:"open"},L1[X1("elementProperties")]=new Map,L1[X1("finalized")]=new Map,e0?.({ReactiveElement:L1}),(S2.reactiveElementVersions??=[]).push("2.1.2");var z2=globalThis,B5=V=>V,c2=z2.trustedTypes,P5=c2?c2.createPolicy("lit-html",{createHTML:V=>V}):void 0,q2="$lit$",M1=`lit$${Math.random().toFixed(9).slice(2)}$`,K2="?"+M1,t0=`<${K2}>`,x1=document,H2=()=>x1.createComment(""),V2=V=>V===null||typeof V!="object"&&typeof V!="function",j2=Array.isArray,D5=V=>j2(V)||typeof V?.[Symbol.iterator]=="function",Q2=`[ 	
\f\r]`,C2=/<(?:(!--|\/[^a-zA-Z])|(\/?[a-zA-Z][^>\s]*)|(\/?$))/g,T5=/-->/g,F5=/>/g,l1=RegExp(`>|${Q2}(?:([^\\s"'>=/]+)(${Q2}*=${Q2}*(?:[^ 	
\f\r"'\`<>=]|("|')|))|$)`,"g"),R5=/'/g,$5=/"/g,N5=/^(?:script|style|textarea|title)$/i,Y2=V=>(C,...H)=>({_$litType$:V,strings:C,values:H}),t=Y2(1),y2=Y2(2),W5=Y2(3),F=Symbol.for("lit-noChange"),A=Symbol.for("lit-nothing"),E5=new WeakMap,v1=x1.createTreeWalker(x1,129);function _5(V,C){if(!j2(V)||!V.hasOwnProperty("raw"))throw Error("invalid template strings array");return P5!==void 0?P5.createHTML(C):C}var I5=(V,C)=>{let H=V.length-1,L=[],M,r=C===2?"<svg>":C===3?"<math>":"",e=C2;for(let o=0;o<H;o++){let i=V[o],p,d,a=-1,l=0;for(;l<i.length&&(e.lastIndex=l,d=e.exec(i),d!==null);)l=e.lastIndex,e===C2?d[1]==="!--"?e=T5:d[1]!==void 0?e=F5:d[2]!==void 0?(N5.test(d[2])&&(M=RegExp("</"+d[2],"g")),e=l1):d[3]!==void 0&&(e=l1):e===l1?d[0]===">"?(e=M??C2,a=-1):d[1]===void 0?a=-2:(a=e.lastIndex-d[2].length,p=d[1],e=d[3]===void 0?l1:d[3]==='"'?$5:R5):e===$5||e===R5?e=l1:e===T5||e===F5?e=C2:(e=l1,M=void 0);let n=e===l1&&V[o+1].startsWith("/>")?" ":"";r+=e===C2?i+t0:a>=0?(L.push(p),i.slice(0,a)+q2+i.slice(a)+M1+n):i+M1+(a===-2?o:n)}return[_5(V,r+(V[H]||"<?>")+(C===2?"</svg>":C===3?"</math>":"")),L]},L2=class V{constructor({strings:C,_$litType$:H},L){let M;this.parts=[];let r=0,e=0,o=C.length-1,i=this.parts,[p,d]=I5(C,H);if(this.el=V.createElement(p,L),v1.currentNode=this.el.content,H===2||H===3){let a=this.el.content.firstChild;a.replaceWith(...a.childNodes)}for(;(M=v1.nextNode())!==null&&i.length<o;){if(M.nodeType===1){if(M.hasAttributes())for(let a of M.getAttributeNames())if(a.endsWith(q2)){let l=d[e++],n=M.getAttribute(a).split(M1),u=/([.?@])?(.*)/.exec(l);i.push({type:1,index:r,name:u[2],strings:n,ctor:u[1]==="."?O2:u[1]==="?"?f2:u[1]==="@"?g2:s1}),M.removeAttribute(a)}else a.startsWith(M1)&&(i.push({type:6,index:r}),M.removeAttribute(a));if(N5.test(M.tagName)){let a=M.textContent.split(M1),l=a.length-1;if(l>0){M.textContent=c2?c2.emptyScript:"";for(let n=0;n<l;n++)M.append(a[n],H2()),v1.nextNode(),i.push({type:2,index:++r});M.append(a[l],H2())}}}else if(M.nodeType===8)if(M.data===K2)i.push({type:2,index:r});else{let a=-1;for(;(a=M.data.indexOf(M1,a+1))!==-1;)i.push({type:7,index:r}),a+=M1.length-1}r++}}static createElement(C,H){let L=x1.createElement("template");return L.innerHTML=C,L}};function Z1(V,C,H=V,L){if(C===F)return C;let M=L!==void 0?H._$Co?.[L]:H._$Cl,r=V2(C)?void 0:C._$litDirective$;return M?.constructor!==r&&(M?._$AO?.(!1),r===void 0?M=void 0:(M=new r(V),M._$AT(V,H,L)),L!==void 0?(H._$Co??=[])[L]=M:H._$Cl=M),M!==void 0&&(C=Z1(V,M._$AS(V,C.values),M,L)),C}var h2=class{constructor(C,H){this._$AV=[],this._$AN=void 0,this._$AD=C,this._$AM=H}get parentNode(){return this._$AM.parentNode}get _$AU(){return this._$AM._$AU}u(C){let{el:{content:H},parts:L}=this._$AD,M=(C?.creationScope??x1).importNode(H,!0);v1.currentNode=M;let r=v1.nextNode(),e=0,o=0,i=L[0];for(;i!==void 0;){if(e===i.index){let p;i.type===2?p=new P1(r,r.nextSibling,this,C):i.type===1?p=new i.ctor(r,i.name,i.strings,this,C):i.type===6&&(p=new k2(r,this,C)),this._$AV.push(p),i=L[++o]}e!==i?.index&&(r=v1.nextNode(),e++)}return v1.currentNode=x1,M}p(C){let H=0;for(let L of this._$AV)L!==void 0&&(L.strings!==void 0?(L._$AI(C,L,H),H+=L.strings.length-2):L._$AI(C[H])),H++}},P1=class V{get _$AU(){return this._$AM?._$AU??this._$Cv}constructor(C,H,L,M){this.type=2,this._$AH=A,this._$AN=void 0,this._$AA=C,this._$AB=H,this._$AM=L,this.options=M,this._$Cv=M?.isConnected??!0}get parentNode(){let C=this._$AA.parentNode,H=this._$AM;return H!==void 0&&C?.nodeType===11&&(C=H.parentNode),C}get startNode(){return this._$AA}get endNode(){return this._$AB}_$AI(C,H=this){C=Z1(this,C,H),V2(C)?C===A||C==null||C===""?(this._$AH!==A&&this._$AR(),this._$AH=A):C!==this._$AH&&C!==F&&this._(C):C._$litType$!==void 0?this.$(C):C.nodeType!==void 0?this.T(C):D5(C)?this.k(C):this._(C)}O(C){return this._$AA.parentNode.insertBefore(C,this._$AB)}T(C){this._$AH!==C&&(this._$AR(),this._$AH=this.O(C))}_(C){this._$AH!==A&&V2(this._$AH)?this._$AA.nextSibling.data=C:this.T(x1.createTextNode(C)),this._$AH=C}$(C){let{values:H,_$litType$:L}=C,M=typeof L=="number"?this._$AC(C):(L.el===void 0&&(L.el=L2.createElement(_5(L.h,L.h[0]),this.options)),L);if(this._$AH?._$AD===M)this._$AH.p(H);else{let r=new h2(M,this),e=r.u(this.options);r.p(H),this.T(e),this._$AH=r}}_$AC(C){let H=E5.get(C.strings);return H===void 0&&E5.set(C.strings,H=new L2(C)),H}k(C){j2(this._$AH)||(this._$AH=[],this._$AR());let H=this._$AH,L,M=0;for(let r of C)M===H.length?H.push(L=new V(this.O(H2()),this.O(H2()),this,this.options)):L=H[M],L._$AI(r),M++;M<H.length&&(this._$AR(L&&L._$AB.nextSibling,M),H.length=M)}_$AR(C=this._$AA.nextSibling,H){for(this._$AP?.(!1,!0,H);C!==this._$AB;){let L=B5(C).nextSibling;B5(C).remove(),C=L}}setConnected(C){this._$AM===void 0&&(this._$Cv=C,this._$AP?.(C))}},s1=class{get tagName(){return this.element.tagName}get _$AU(){return this._$AM._$AU}constructor(C,H,L,M,r){this.type=1,this._$AH=A,this._$AN=void 0,this.element=C,this.name=H,this._$AM=M,this.options=r,L.length>2||L[0]!==""||L[1]!==""?(this._$AH=Array(L.length-1).fill(new String),this.strings=L):this._$AH=A}_$AI(C,H=this,L,M){let r=this.strings,e=!1;if(r===void 0)C=Z1(this,C,H,0),e=!V2(C)||C!==this._$AH&&C!==F,e&&(this._$AH=C);else{let o=C,i,p;for(C=r[0],i=0;i<r.length-1;i++)p=Z1(this,o[L+i],H,i),p===F&&(p=this._$AH[i]),e||=!V2(p)||p!==this._$AH[i],p===A?C=A:C!==A&&(C+=(p??"")+r[i+1]),this._$AH[i]=p}e&&!M&&this.j(C)}j(C){C===A?this.element.removeAttribute(this.name):this.element.setAttribute(this.name,C??"")}},O2=class extends s1{constructor(){super(...arguments),this.type=3}j(C){this.element[this.name]=C===A?void 0:C}},f2=class extends s1{constructor(){super(...arguments),this.type=4}j(C){this.element.toggleAttribute(this.name,!!C&&C!==A)}},g2=class extends s1{constructor(C,H,L,M,r){super(C,H,L,M,r),this.type=5}_$AI(C,H=this){if((C=Z1(this,C,H,0)??A)===F)return;let L=this._$AH,M=C===A&&L!==A||C.capture!==L.capture||C.once!==L.once||C.passive!==L.passive,r=C!==A&&(L===A||M);M&&this.element.removeEventListener(this.name,this,L),r&&this.element.addEventListener(this.name,this,C),this._$AH=C}handleEvent(C){typeof this._$AH=="function"?this._$AH.call(this.options?.host??this.element,C):this._$AH.handleEvent(C)}},k2=class{constructor(C,H,L){this.element=C,this.type=6,this._$AN=void 0,this._$AM=H,this.options=L}get _$AU(){return this._$AM._$AU}_$AI(C){Z1(this,C)}},U5={M:q2,P:M1,A:K2,C:1,L:I5,R:h2,D:D5,V:Z1,I:P1,H:s1,N:f2,U:g2,B:O2,F:k2},i0=z2.litHtmlPolyfillSupport;i0?.(L2,P1),(z2.litHtmlVersions??=[]).push("3.3.3");var G5=(V,C,H)=>{let L=H?.renderBefore??C,M=L._$litPart$;if(M===void 0){let r=H?.renderBefore??null;L._$litPart$=M=new P1(C.insertBefore(H2(),r),r,void 0,H??{})}return M._$AI(V),M};var X2=globalThis,R=class extends L1{constructor(){super(...arguments),this.renderOptions={host:this},this._$Do=void 0}createRenderRoot(){let C=super.createRenderRoot();return this.renderOptions.renderBefore??=C.firstChild,C}update(C){let H=this.render();this.hasUpdated||(this.renderOptions.isConnected=this.isConnected),super.update(C),this._$Do=G5(H,this.renderRoot,this.renderOptions)}connectedCallback(){super.connectedCallback(),this._$Do?.setConnected(!0)}disconnectedCallback(){super.disconnectedCallback(),this._$Do?.setConnected(!1)}render(){return F}};R._$litElement$=!0,R.finalized=!0,X2.litElementHydrateSupport?.({LitElement:R});var o0=X2.litElementPolyfillSupport;o0?.({LitElement:R});(X2.litElementVersions??=[]).push("4.2.2");var s=V=>(C,H)=>{H!==void 0?H.addInitializer(()=>{customElements.define(V,C)}):customElements.define(V,C)};var a0={attribute:!0,type:String,converter:J1,reflect:!1,hasChanged:B1},A0=(V=a0,C,H)=>{let{kind:L,metadata:M}=H,r=globalThis.litPropertyMetadata.get(M);if(r===void 0&&globalThis.litPropertyMetadata.set(M,r=new Map),L==="setter"&&((V=Object.create(V)).wrapped=!0),r.set(H.name,V),L==="accessor"){let{name:e}=H;return{set(o){let i=C.get.call(this);C.set.call(this,o),this.requestUpdate(e,i,V,!0,o)},init(o){return o!==void 0&&this.C(e,void 0,V,o),o}}}if(L==="setter"){let{name:e}=H;return function(o){let i=this[e];C.call(this,o),this.requestUpdate(e,i,V,!0,o)}}throw Error("Unsupported decorator location: "+L)};function I(V){return(C,H)=>typeof H=="object"?A0(V,C,H):((L,M,r)=>{let e=M.hasOwnProperty(r);return M.constructor.createProperty(r,L),e?Object.getOwnPropertyDescriptor(M,r):void 0})(V,C,H)}function v(V){return I({...V,state:!0,attribute:!1})}var u1=(V,C,H)=>(H.configurable=!0,H.enumerable=!0,Reflect.decorate&&typeof C!="object"&&Object.defineProperty(V,C,H),H);function Q5(V,C){return(H,L,M)=>{let r=e=>e.renderRoot?.querySelector(V)??null;if(C){let{get:e,set:o}=typeof L=="object"?H:M??(()=>{let i=Symbol();return{get(){return this[i]},set(p){this[i]=p}}})();return u1(H,L,{get(){let i=e.call(this);return i===void 0&&(i=r(this),(i!==null||this.hasUpdated)&&o.call(this,i)),i}})}return u1(H,L,{get(){return r(this)}})}}var q5=Symbol.for(""),d0=V=>{if(V?.r===q5)return V?._$litStatic$};var T1=(V,...C)=>({_$litStatic$:C.reduce((H,L,M)=>H+(r=>{if(r._$litStatic$!==void 0)return r._$litStatic$;throw Error(`Value passed to 'literal' function must be a 'literal' result: ${r}. Use 'unsafeStatic' to pass non-literal values, but
            take care to ensure page security.`)})(L)+V[M+1],V[0]),r:q5}),z5=new Map,J2=V=>(C,...H)=>{let L=H.length,M,r,e=[],o=[],i,p=0,d=!1;for(;p<L;){for(i=C[p];p<L&&(r=H[p],(M=d0(r))!==void 0);)i+=M+C[++p],d=!0;p!==L&&o.push(r),e.push(i),p++}if(p===L&&e.push(C[L]),d){let a=e.join("$$lit$$");(C=z5.get(a))===void 0&&(e.raw=e,z5.set(a,C=e)),H=o}return V(C,...H)},F1=J2(t),X7=J2(y2),J7=J2(W5);function w2(V,C,H){V.dispatchEvent(new CustomEvent(C,{detail:H,bubbles:!0,composed:!0}))}function $(V){let{code:C,message:H}=Object(V);return C==="unauthorized"?"You don't have permission to see this.":typeof H=="string"?H.replace(/^Validation error: /,"").replace(/^[a-z]+ /,L=>L.charAt(0).toUpperCase()+L.slice(1)):"Home Assistant can't be reached."}var b2=class{constructor(C,H){this.host=C;this.receive=H;this.start=()=>{this.stop?.abort("reconnected"),this.stop=new AbortController,this.subscribe(this.stop.signal)};C.addController(this)}hostConnected(){this.host.hass.connection.addEventListener("ready",this.start),this.start()}hostDisconnected(){this.host.hass.connection.removeEventListener("ready",this.start),this.stop?.abort("left")}async subscribe(C){for(;!C.aborted;)try{let H=await this.host.hass.connection.subscribeMessage(M=>this.receive(M.overview),{type:"home_rhythms/subscribe"},{resubscribe:!1}),L=()=>C.reason==="left"&&H().catch(()=>{});C.aborted&&L(),C.addEventListener("abort",L);return}catch{this.receive(null),await new Promise(H=>setTimeout(H,2e3))}}};var r1=["Monday","Tuesday","Wednesday","Thursday","Friday","Saturday","Sunday"],H5="UTC",B2="en-GB";function K5(V,C){H5=V,B2=C.startsWith("en-")?C:"en-GB"}var C5=new Map;function j5(V,C){let H=JSON.stringify([V,C]);return C5.has(H)||C5.set(H,new Intl.DateTimeFormat(V,C)),C5.get(H)}function r2(V,C,H=B2){let L=typeof V=="string"&&V.length===10?"UTC":H5;return j5(H,{...C,timeZone:L}).format(new Date(V))}var G=V=>r2(V,{day:"numeric",month:"short"}),E=V=>r2(V,{day:"numeric",month:"short",year:"numeric"}),a1=V=>`${r2(V,{weekday:"short"})} ${G(V)}`,U=V=>r2(V,{hour:"2-digit",minute:"2-digit",hourCycle:"h23"},"en-GB"),f=V=>`${a1(V)}, ${U(V)}`,S1=V=>r2(V,{dateStyle:"short"},"sv"),M2=V=>`${S1(V)}T${U(V)}`;function V5(V,C){return j5(B2,{day:"numeric",month:"short",timeZone:H5}).formatRange(new Date(V),new Date(C))}function c1(V,C){return M2(V)===M2(C)?f(V):S1(V)===S1(C)?`${G(V)}, ${U(V)}\u2013${U(C)}`:V5(V,C)}function R1(V){let C=(Math.round(V/60)+1440)%1440;return[Math.floor(C/60),C%60].map(H=>`${H}`.padStart(2,"0")).join(":")}function Z(V){let C=Math.abs(V)<100?{maximumSignificantDigits:3}:{};return(Math.abs(V)<100?V:Math.round(V)).toLocaleString(B2,C)}var $1=V=>`${Math.round(V*100)}%`;function c(V,C,H=`${C}s`){return`${Z(V)} ${V===1?C:H}`}function e1(V){let C=H=>Z(H<10?+H.toFixed(1):Math.round(H));return V<60?`${C(V)} s`:V<2*3600?`${C(V/60)} min`:V<2*86400?`${C(V/3600)} h`:`${C(V/86400)} days`}function E1(V){return V.charAt(0).toUpperCase()+V.slice(1).replaceAll("_"," ")}var L5="/home-rhythms",D1="/config/integrations/integration/home_rhythms";function Y5({kind:V,subject:C,areas:H,entity_ids:L,details:M}){let r=(e,o={})=>`${L5}/${e}?${new URLSearchParams(o)}`;return V.startsWith("pattern_")?r("patterns",{text:L.join(" ")}):["dormant","resumed","burst"].includes(V)?r("routines",{text:C}):V==="fact_conflict"?r("memory"):M.baseline?.kind==="occupancy"?r("rooms",C==="home"?{}:{area:C}):M.baseline?.kind==="signature"?r("rooms",{area:H[0]??"",text:L.length===1?L[0]:""}):null}var X5="home_rhythms",P2=class{constructor(C){this.panel=C}get hass(){return this.panel.hass}get people(){return this.panel.overview?.people??[]}send(C,H){return this.hass.callWS({type:`${X5}/${C}`,...J5(H)})}async ask(C,H){return(await this.call(C,H,!0)).response}call(C,H,L=!1){return this.hass.callWS({type:"call_service",domain:X5,service:C,service_data:J5(H),return_response:L})}async act(C,H,L,M){try{await this.call(C,H),this.tell(L,M)}catch(r){this.tell($(r))}}tell(C,H){w2(this.panel,"hass-notification",{message:C,...H&&{action:{text:"Undo",action:H},duration:8e3}})}open(C){C.shell=this,this.panel.shadowRoot.append(C)}nameOf(C){return this.hass.states[C]?.attributes.friendly_name??C}},J5=V=>Object.fromEntries(Object.entries(V).filter(([,C])=>C!==""&&C!=null));var C3=T` :host { --ink: var(--primary-text-color); --quiet: var(--secondary-text-color); --line: var(--divider-color); --surface: var(--ha-card-background, var(--card-background-color)); --accent: var(--primary-color); --alert: var(--warning-color); --accent-ink: color-mix(in srgb, var(--accent) 66%, var(--ink)); --wash: color-mix(in srgb, var(--ink) 5%, transparent); display: block; color: var(--ink); font-family: var(--ha-font-family-body, Roboto, system-ui, sans-serif); font-size: var(--ha-font-size-m, 14px); line-height: 1.45; } * { box-sizing: border-box; } h1, h2, h3, p, ul, ol, dl, dd, figure { margin: 0; padding: 0; } h2, h3, p, dd, .text { overflow-wrap: anywhere; } ul, ol { list-style: none; } h2 { font-size: 1.3em; font-weight: 400; } h3 { font-size: 1.15em; font-weight: 500; line-height: 1.35; } strong { font-weight: 500; } a { color: var(--accent-ink); } a, button, input, select, summary { scroll-margin-block: 72px; } :focus-visible { outline: 2px solid var(--accent-ink); outline-offset: 2px; } [tabindex="-1"]:focus-visible { outline: none; } .icon { flex: none; width: 20px; height: 20px; fill: currentColor; } .quiet { color: var(--quiet); } .small { color: var(--quiet); font-size: 0.86em; } .whole { white-space: nowrap; } .unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); white-space: nowrap; } `;var H3=T` button, input, select { color: inherit; font: inherit; } button, a.button { display: inline-flex; align-items: center; justify-content: center; gap: 6px; min-height: 40px; padding: 0 12px; border: 0; border-radius: 20px; background: none; color: var(--accent-ink); font-weight: 500; text-decoration: none; white-space: nowrap; cursor: pointer; } :is(button, a.button):hover { background: color-mix(in srgb, var(--accent) 12%, transparent); } :is(button, a.button).filled { padding: 0 20px; background: var(--accent-ink); color: var(--card-background-color); } :is(button, a.button).round { flex: none; width: 44px; height: 44px; padding: 0; border-radius: 50%; color: inherit; } .round .icon { width: 24px; height: 24px; } button:disabled, button[aria-disabled="true"] { opacity: 0.4; pointer-events: none; } .field { display: flex; flex: 1 1 105px; flex-direction: column; gap: 2px; min-width: 0; } .field:has([type^="date"], [type="time"], [type="number"]) { flex-basis: 200px; } .field.wide { flex: 3 1 260px; } .field > input, .field > select { width: 100%; height: 42px; padding: 0 12px; border: 1px solid color-mix(in srgb, var(--ink) 28%, transparent); border-radius: 8px; background: var(--card-background-color); outline-offset: -1px; text-overflow: ellipsis; } .field > select { padding-inline-end: 32px; background-image: conic-gradient(from -45deg at 50% 100%, var(--quiet) 90deg, transparent 0); background-position: right 12px center; background-size: 10px 5px; background-repeat: no-repeat; appearance: none; } .stack > label.field { flex: none; } .fields { display: flex; flex-wrap: wrap; align-items: flex-end; gap: 8px 12px; } .fields.single, .spread > .fields { flex-wrap: nowrap; max-width: 100%; } .spread > .fields:has(.wide) { flex: 0 1 400px; } .spread > .fields > .field:not(.wide) { flex: none; min-width: 120px; max-width: 220px; } .check { display: inline-flex; align-items: center; gap: 8px; min-height: 42px; cursor: pointer; } .check input { flex: none; width: 18px; height: 18px; margin: 0; accent-color: var(--accent-ink); } .boxes { display: flex; flex-wrap: wrap; column-gap: 16px; } ::-webkit-calendar-picker-indicator { filter: brightness(0) invert(0.55); } fieldset { min-width: 0; margin: 0; padding: 0; border: 0; } legend { padding: 0; } progress { width: 100%; height: 6px; overflow: hidden; border: 0; border-radius: 3px; background: var(--line); appearance: none; } progress::-webkit-progress-bar { background: none; } progress::-webkit-progress-value { background: var(--accent); } progress::-moz-progress-bar { background: var(--accent); } .pager { justify-content: flex-end; gap: 0; } .pager > span { margin-inline-end: 12px; } `;var V3=T` .stack, .sections, .card { display: flex; flex-direction: column; gap: 12px; min-width: 0; } .sections { gap: 28px; } .grid { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 420px), 1fr)); gap: 12px; } .columns { display: flex; flex-wrap: wrap; gap: 28px 24px; } .columns > :first-child { flex: 2 1 480px; } .columns > :last-child { flex: 1 1 300px; } .columns.even > * { flex: 1 1 420px; } .row { display: flex; flex-wrap: wrap; align-items: center; gap: 8px; } .spread { justify-content: space-between; } section > .spread:first-child { min-height: 40px; align-items: flex-end; } section > .spread > h2 { padding-bottom: 6px; } .card { position: relative; padding: 16px; border: var(--ha-card-border-width, 1px) solid var(--ha-card-border-color, var(--line)); border-radius: var(--ha-card-border-radius, 12px); background: var(--surface); box-shadow: var(--ha-card-box-shadow, none); break-inside: avoid; } .card > header { display: grid; grid-template-columns: minmax(0, 1fr) auto; align-items: start; gap: 2px 12px; } .card > header > p { grid-column: 1 / -1; } .card > .actions { margin-top: auto; } .card.list { gap: 0; padding-block: 2px; } .list > li { padding-block: 14px; } .list.dense > li { padding-block: 8px; } .list > li + li { border-top: 1px solid var(--line); } .item { display: flex; gap: 14px; } .item.centred { align-items: center; } .item > .stack { flex: 1; gap: 4px; } .actions { display: flex; flex-wrap: wrap; margin: 0 -12px -8px; } .actions > * { min-height: 36px; } .good { --tone: var(--success-color); } .warning { --tone: var(--warning-color); } .bad { --tone: var(--error-color); } .info { --tone: var(--accent); } .neutral { --tone: var(--quiet); } .chip, .badge { flex: none; background: color-mix(in srgb, var(--tone) 16%, transparent); color: color-mix(in srgb, var(--tone) 50%, var(--ink)); } .chip { padding: 2px 10px; border-radius: 12px; font-size: 0.86em; font-weight: 500; white-space: nowrap; } .badge { display: grid; place-items: center; width: 40px; height: 40px; border-radius: 50%; } .notice { display: flex; align-items: center; gap: 12px; padding: 12px 16px; border-radius: 8px; background: color-mix(in srgb, var(--tone) 13%, transparent); } .notice > .icon { color: var(--tone); } .notice > .text { flex: 1; } .empty { align-items: center; gap: 6px; padding: 32px 24px; text-align: center; } .empty .icon { width: 36px; height: 36px; color: var(--quiet); } .empty p { max-width: 56ch; text-wrap: balance; } .figures { display: flex; flex-wrap: wrap; gap: 8px 28px; } .figures > div { display: flex; flex-direction: column-reverse; } .figures dd { font-size: 1.4em; line-height: 1.25; } table.plain { width: 100%; border-collapse: collapse; font-size: 0.93em; font-variant-numeric: tabular-nums; } .plain th, .plain td { padding: 5px 0; border-top: 1px solid var(--line); font-weight: 400; text-align: start; vertical-align: top; } .plain tr > * + * { padding-inline-start: 12px; } .plain thead th { border: 0; color: var(--quiet); } .plain .numeric { text-align: end; } summary { width: fit-content; padding-block: 3px; border-radius: 4px; color: var(--accent-ink); cursor: pointer; } details[open] > summary { margin-bottom: 6px; } .pages { position: relative; scroll-margin-top: 120px; } .answer:not(:has(*)) { margin-top: -12px; } .value { overflow-wrap: break-word; } .cycle { display: flex; align-items: center; gap: 8px; } .loading { padding: 16px; } [aria-busy="true"] { opacity: 0.6; transition: opacity 0.2s 0.3s; } `;var L3=T` figure { --hatch: repeating-linear-gradient( 135deg, color-mix(in srgb, var(--ink) 38%, transparent) 0 1px, transparent 1px 4px ); --usual: color-mix(in srgb, var(--accent) 24%, transparent); --deviation: color-mix(in srgb, var(--alert) 24%, var(--card-background-color)); --away: color-mix(in srgb, var(--ink) 8%, transparent); --excluded: color-mix(in srgb, #926bc7 32%, transparent); color: var(--quiet); font-size: 11px; line-height: 14px; font-variant-numeric: tabular-nums; container-type: inline-size; direction: ltr; print-color-adjust: exact; } .frame { display: grid; grid-template-columns: auto 1fr; gap: 4px 6px; } .plot, .x-axis, .lane { position: relative; min-width: 0; } .plot > *, .lane > * { position: absolute; top: 0; height: 100%; } figure svg { left: 0; width: 100%; overflow: visible; pointer-events: none; } figure path { fill: none; vector-effect: non-scaling-stroke; } .rule { stroke: var(--line); } .x-axis { grid-column: 2; height: 14px; } .x-axis > span { position: absolute; translate: -50%; white-space: nowrap; } .x-axis > .first { translate: 0; } .x-axis > .last { translate: -100%; } @container (max-width: 480px) { .x-axis > .minor { display: none; } } .y-axis { display: flex; flex-direction: column; justify-content: space-between; text-align: right; white-space: nowrap; } .y-axis.values { margin-block: -7px; } .legend { display: flex; flex-wrap: wrap; gap: 4px 14px; margin-top: 8px; } .legend > span { display: inline-flex; align-items: center; gap: 5px; } .legend i { width: 14px; height: 10px; border-radius: 2px; } .unobserved { background: var(--hatch); } .usual { background: var(--usual); } .away { background: var(--away); } .excluded { background: var(--excluded); } .deviation { min-width: 2px; border-top: 3px solid var(--alert); background: var(--deviation); opacity: 0.85; } .legend .stroke { height: 2px; background: var(--accent-ink); } .legend .tick { width: 2px; background: var(--ink); } .histogram .plot { height: 72px; margin-top: 7px; } .histogram .y-axis { margin-top: 0; } .bar { display: flex; align-items: flex-end; padding-inline: 1px; } .bar > i { flex: 1; border-radius: 2px 2px 0 0; background: var(--accent); } .actogram .lanes { position: relative; } .actogram .lanes > svg { position: absolute; top: 0; height: 100%; } .actogram .lane, .actogram .y-axis > span { height: var(--lane); line-height: var(--lane); } .actogram .lane.monday { box-shadow: 0 -1px var(--line); } .marks { stroke: var(--ink); stroke-width: 2px; } .heat-map .y-axis > span, .heat-map .week > div { height: clamp(20px, 4.6cqw, 30px); } .heat-map .y-axis > span { align-content: center; } .heat-map .y-axis > .today { color: var(--ink); font-weight: 700; } .week, .week > div { display: grid; gap: 2px; } .week > div { grid-template-columns: repeat(24, minmax(0, 1fr)); } .cell { display: grid; place-items: center; border-radius: 2px; } .heat-map .cell { background-color: color-mix(in srgb, var(--accent) var(--share), var(--wash)); } .cell.now, .legend .now { outline: 1.5px solid var(--ink); } .cell > i, .legend .dot { aspect-ratio: 1; border-radius: 50%; background: var(--ink); } .legend .dot { width: 8px; height: 8px; } .legend .now { width: 8px; margin-inline: 2px; } .legend .scale { width: 44px; background: linear-gradient(90deg, var(--wash), var(--accent)); } .band-chart .plot { height: 140px; } .band-chart { padding-top: 7px; } .band-chart .x-axis { margin-top: 3px; } figure .band { fill: var(--usual); } .readings { stroke: var(--accent-ink); stroke-width: 1.25px; stroke-linecap: round; stroke-linejoin: round; } .timeline .frame { grid-template-columns: 0 1fr; column-gap: 0; } .timeline .lane { height: 24px; } .timeline .track { grid-column: 2; min-width: 0; margin-bottom: 6px; } .timeline .track > p { margin-bottom: 2px; color: var(--ink); font-size: 13px; line-height: 18px; } .timeline .lane { border-radius: 4px; background: var(--wash); } .version { min-width: 4px; overflow: hidden; border-left: 2px solid var(--accent); background: var(--usual); color: var(--ink); font-size: 12px; line-height: 24px; text-indent: 6px; text-overflow: ellipsis; white-space: nowrap; } .version.ended { border-color: var(--quiet); background: var(--away); } .cursor { width: 2px; background: var(--alert); } `;var N1=[C3,V3,H3,L3];var M3=T` :host { --bar: var(--header-height, 56px); --top: var(--safe-area-inset-top, 0px); --bottom: var(--safe-area-inset-bottom, 0px); --left: var(--safe-area-content-inset-left, var(--safe-area-inset-left, 0px)); --right: var(--safe-area-content-inset-right, var(--safe-area-inset-right, 0px)); min-height: 100dvh; color-scheme: light; background: var(--primary-background-color); } :host([dark]) { color-scheme: dark; } header { position: sticky; top: 0; z-index: 2; display: flex; align-items: center; gap: 8px; height: calc(var(--bar) + var(--top)); padding: var(--top) calc(8px + var(--right)) 0 calc(8px + var(--left)); border-bottom: var(--app-header-border-bottom, 1px solid var(--line)); background: var(--app-header-background-color); color: var(--app-header-text-color); } h1 { flex: 1; margin-inline-start: 12px; font-size: var(--ha-font-size-xl, 20px); font-weight: 400; white-space: nowrap; } .end { display: flex; flex: 1; justify-content: flex-end; } nav { display: flex; align-self: stretch; } nav a { display: flex; align-items: center; gap: 8px; padding: 0 clamp(10px, 1.5vw, 24px); color: inherit; text-decoration: none; outline-offset: -4px; } nav .icon { width: 24px; height: 24px; } @media (hover: hover) { nav a:hover { background: var(--wash); } } nav a[aria-current="page"] { box-shadow: inset 0 -2px var(--accent); font-weight: 500; } nav a[aria-current="page"] .icon { color: var(--accent); } main { display: grid; grid-template-columns: minmax(0, 1fr); gap: 12px; max-width: 1400px; margin: auto; padding: 20px calc(24px + var(--right)) calc(24px + var(--bottom)) calc(24px + var(--left)); } :host(:not([narrow])) header { container-type: inline-size; } @container (max-width: 800px) { nav .icon { display: none; } } :host([narrow]) nav { position: fixed; inset: auto 0 0; height: calc(var(--bar) + var(--bottom)); padding: 0 var(--right) var(--bottom) var(--left); border-top: 1px solid var(--line); background: var(--app-header-background-color); } :host([narrow]) nav a { flex: 1; flex-direction: column; justify-content: center; gap: 0; padding: 0; box-shadow: none; font-size: 0.86em; } :host([narrow]) main { padding: 12px calc(12px + var(--right)) calc(var(--bar) + var(--bottom) + 16px) calc(12px + var(--left)); } `;var Q=V=>t`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${V} /></svg>`,T2=(V,C)=>t`<span class="chip ${C}">${V}</span>`,W1=(V,C)=>t`<span class="badge ${C}">${Q(V)}</span>`;function S(V,C="info",H=A){return t`<div class="notice ${C}" role=${C==="bad"?"alert":A}>
    ${Q(C!=="bad"&&C!=="warning"?x2:A5)}
    <span class="text">${V}</span>${H}
  </div>`}var P=(V,C,H)=>t`<div class="card empty">
    ${Q(V)}
    <h3>${C}</h3>
    <p class="quiet">${H}</p>
  </div>`,y=(V,C,H=A)=>t`<section class="stack" aria-label=${V}>
    <div class="row spread">
      <h2>${V}</h2>
      ${H}
    </div>
    ${C}
  </section>`,_1=V=>t`<dl class="figures">
    ${V.map(([C,H])=>t`<div>
          <dt class="small">${H}</dt>
          <dd>${C}</dd>
        </div>`)}
  </dl>`,A1=V=>V===A?A:t`<div class="actions">${V}</div>`,D=(...V)=>V.filter(Boolean).join(" \xB7 ");var d1={ATTRIBUTE:1,CHILD:2,PROPERTY:3,BOOLEAN_ATTRIBUTE:4,EVENT:5,ELEMENT:6},t1=V=>(...C)=>({_$litDirective$:V,values:C}),j=class{constructor(C){}get _$AU(){return this._$AM._$AU}_$AT(C,H,L){this._$Ct=C,this._$AM=H,this._$Ci=L}_$AS(C,H){return this.update(C,H)}update(C,H){return this.render(...H)}};var{I:p0}=U5,r3=V=>V;var t3=V=>V.strings===void 0,e3=()=>document.createComment(""),I1=(V,C,H)=>{let L=V._$AA.parentNode,M=C===void 0?V._$AB:C._$AA;if(H===void 0){let r=L.insertBefore(e3(),M),e=L.insertBefore(e3(),M);H=new p0(r,e,V,V.options)}else{let r=H._$AB.nextSibling,e=H._$AM,o=e!==V;if(o){let i;H._$AQ?.(V),H._$AM=V,H._$AP!==void 0&&(i=V._$AU)!==e._$AU&&H._$AP(i)}if(r!==M||o){let i=H._$AA;for(;i!==r;){let p=r3(i).nextSibling;r3(L).insertBefore(i,M),i=p}}}return H},p1=(V,C,H=V)=>(V._$AI(C,H),V),m0={},i3=(V,C=m0)=>V._$AH=C,o3=V=>V._$AH,F2=V=>{V._$AR(),V._$AA.remove()};var a3=(V,C,H)=>{let L=new Map;for(let M=C;M<=H;M++)L.set(V[M],M);return L},N=t1(class extends j{constructor(V){if(super(V),V.type!==d1.CHILD)throw Error("repeat() can only be used in text expressions")}dt(V,C,H){let L;H===void 0?H=C:C!==void 0&&(L=C);let M=[],r=[],e=0;for(let o of V)M[e]=L?L(o,e):e,r[e]=H(o,e),e++;return{values:r,keys:M}}render(V,C,H){return this.dt(V,C,H).values}update(V,[C,H,L]){let M=o3(V),{values:r,keys:e}=this.dt(C,H,L);if(!Array.isArray(M))return this.ut=e,r;let o=this.ut??=[],i=[],p,d,a=0,l=M.length-1,n=0,u=r.length-1;for(;a<=l&&n<=u;)if(M[a]===null)a++;else if(M[l]===null)l--;else if(o[a]===e[n])i[n]=p1(M[a],r[n]),a++,n++;else if(o[l]===e[u])i[u]=p1(M[l],r[u]),l--,u--;else if(o[a]===e[u])i[u]=p1(M[a],r[u]),I1(V,i[u+1],M[a]),a++,u--;else if(o[l]===e[n])i[n]=p1(M[l],r[n]),I1(V,M[a],M[l]),l--,n++;else if(p===void 0&&(p=a3(e,n,u),d=a3(o,a,l)),p.has(o[a]))if(p.has(o[l])){let B=d.get(e[n]),V1=B!==void 0?M[B]:null;if(V1===null){let j1=I1(V,M[a]);p1(j1,r[n]),i[n]=j1}else i[n]=p1(V1,r[n]),I1(V,M[a],V1),M[B]=null;n++}else F2(M[l]),l--;else F2(M[a]),a++;for(;n<=u;){let B=I1(V,i[u+1]);p1(B,r[n]),i[n++]=B}for(;a<=l;){let B=M[a++];B!==null&&F2(B)}return this.ut=e,i3(V,i),F}});var M5=V=>V.target;function w(V,C,H,L){return t`<label class="field">
    <span class="small">${V}</span>
    <select @change=${M=>L(M5(M).value)}>
      ${H.map(([M,r])=>t`<option value=${M} .selected=${M===C}>${r}</option>`)}
    </select>
  </label>`}function g(V,C,H,{type:L="text",required:M=!1,placeholder:r,min:e}={}){return t`<label class="field ${L==="text"||L==="search"?"wide":""}">
    <span class="small">${V}</span>
    <input
      type=${L}
      .value=${C}
      ?required=${M}
      placeholder=${r??A}
      min=${e??A}
      @input=${o=>H(M5(o).value)}
    />
  </label>`}function h1(V,C,H){return t`<label class="check">
    <input
      type="checkbox"
      .checked=${C}
      @change=${L=>H(M5(L).checked)}
    />
    <span class="text">${V}</span>
  </label>`}function A3(V,{offset:C,limit:H,total:L},M){if(L<=H)return A;let r=(e,o,i)=>{let p=i>=0&&i<L;return t`<button
      class="round"
      aria-label=${e}
      aria-disabled=${!p}
      @click=${()=>p&&M(i)}
    >
      ${Q(o)}
    </button>`};return t`<nav class="row pager" aria-label="Pages of ${V}">
    <span class="quiet" role="status">
      ${Z(C+1)}–${Z(Math.min(C+H,L))} of ${Z(L)}
    </span>
    ${r("Previous page",m5,C-H)}
    ${r("Next page",n5,C+H)}
  </nav>`}var b=class extends R{constructor(){super(...arguments);this.error="";this.busy=!1}static{this.styles=[N1,T` dialog { width: min(560px, 100vw - 24px); max-width: none; max-height: calc(100dvh - 48px); padding: 0; border: 0; border-radius: var(--ha-dialog-border-radius, 24px); background: var(--card-background-color); color: inherit; } dialog::backdrop { background: rgb(0 0 0 / 50%); } form { display: flex; flex-direction: column; max-height: inherit; } form > header { flex-wrap: nowrap; padding: 12px 12px 4px 24px; } form > div.stack { gap: 16px; padding: 4px 24px; overflow-y: auto; } form > div > * { flex: none; } footer { padding: 16px 24px; } footer > .row { justify-content: flex-end; } pre { margin: 0; padding: 12px; border-radius: 8px; background: var(--wash); font-size: 0.86em; overflow-x: auto; } `]}close(){this.dialog.close()}buttons(H,L=!0){return t`<button type="button" @click=${this.close}>Cancel</button>
      <button class="filled" ?disabled=${!L} aria-disabled=${this.busy}>${H}</button>`}firstUpdated(){this.dialog.showModal()}render(){return t`<dialog aria-labelledby="heading" @close=${()=>this.remove()}>
      <form @submit=${this.submitted}>
        <header class="row spread">
          <h2 id="heading">${this.heading}</h2>
          <button type="button" class="round" aria-label="Close" @click=${this.close}>
            ${Q(l5)}
          </button>
        </header>
        <div class="stack">${this.body()}</div>
        <footer class="stack">
          ${this.error?S(this.error,"bad"):A}
          <div class="row">${this.footer()}</div>
        </footer>
      </form>
    </dialog>`}async submitted(H){if(H.preventDefault(),!this.busy){[this.busy,this.error]=[!0,""];try{await this.submit()}catch(L){this.error=$(L)}finally{this.busy=!1}}}};m([v()],b.prototype,"error",2),m([v()],b.prototype,"busy",2),m([Q5("dialog")],b.prototype,"dialog",2);var O1=class extends b{constructor(){super(...arguments);this.heading="Record a fact";this.fact={subject:"",predicate:"",value:"",valid_from:""}}body(){let H=M=>r=>this.fact={...this.fact,[M]:r},L=(M,r,e)=>g(M,this.fact[r],H(r),{required:!0,placeholder:e});return t`${L("About","subject","Dishwasher")}
    ${L("What of it","predicate","filter")} ${L("Is","value","changed")}
    ${g("Since (now if empty)",this.fact.valid_from,H("valid_from"),{type:"date"})}`}footer(){return this.buttons("Record")}async submit(){await this.shell.call("record_fact",this.fact),this.close(),this.shell.tell("Recorded")}};m([v()],O1.prototype,"fact",2),O1=m([s("home-rhythms-fact-dialog")],O1);var d3="important",n0=" !"+d3,W=t1(class extends j{constructor(V){if(super(V),V.type!==d1.ATTRIBUTE||V.name!=="style"||V.strings?.length>2)throw Error("The `styleMap` directive must be used in the `style` attribute and must be the only part in the attribute.")}render(V){return Object.keys(V).reduce((C,H)=>{let L=V[H];return L==null?C:C+`${H=H.includes("-")?H:H.replace(/(?:^(webkit|moz|ms|o)|)(?=[A-Z])/g,"-$&").toLowerCase()}:${L};`},"")}update(V,[C]){let{style:H}=V.element;if(this.ft===void 0)return this.ft=new Set(Object.keys(C)),this.render(C);for(let L of this.ft)C[L]==null&&(this.ft.delete(L),L.includes("-")?H.removeProperty(L):H[L]=null);for(let L in C){let M=C[L];if(M!=null){this.ft.add(L);let r=typeof M=="string"&&M.endsWith(n0);L.includes("-")||r?H.setProperty(L,r?M.slice(0,-11):M,r?d3:""):H[L]=M}}return F}});var e2=V=>Math.min(1,Math.max(0,V)),Y=V=>`${(100*V).toFixed(2)}%`,i1=(V,C)=>W({left:Y(e2(V)),width:Y(e2(C)-e2(V))}),t2=[0,3,6,9,12,15,18,21,24].map(V=>({at:V/24,text:V===24?"24:00":R1(V*3600),minor:V%6>0})),X=V=>t`<div class="x-axis">
    ${V.map(({at:C,text:H,minor:L})=>{let M=C<.02?"first":C>.98?"last":"";return t`<span class="${M} ${L?"minor":""}" style=${W({left:Y(C)})}
        >${H}</span
      >`})}
  </div>`,R2=V=>t`<div class="y-axis values">${V.map(C=>t`<span>${C}</span>`)}</div>`,f1=V=>t`<svg viewBox="0 0 1 1" preserveAspectRatio="none">${V}</svg>`,U1=(V,C)=>y2`<path class=${V} d=${C.join("")} />`,G1=(V,C)=>U1("rule",[...V.map(H=>`M${H} 0V1`),...C.map(H=>`M0 ${H}H1`)]);function J(V,C,H,L){let M=L.filter(r=>r!==!1);return t`<figure class=${V} role="img" aria-label=${C}>
    <div class="frame">${H}</div>
    ${M.length?t`<div class="legend">
            ${M.map(([r,e])=>t`<span><i class=${r}></i>${e}</span>`)}
          </div>`:A}
  </figure>`}function m1(V,C){let H=[];for(let L=0;L<V;L++){if(!C(L))continue;let M=H.at(-1);M?.[1]===L?M[1]++:H.push([L,L+1])}return H}var p3={pattern_confirmed:["Pattern confirmed",b1],pattern_unconfirmed:["Pattern unconfirmed",Z5],dormant:["Dormant",S5],resumed:["Resumed",n2],burst:["Burst",x5],routine_late:["Late",a5],unusually_quiet:["Unusually quiet",f5],unusually_active:["Unusually active",u5],signature_changed:["Behaves differently",m2],layout_changed:["Out of place",c5],drift:["Slow drift",O5],fact_conflict:["A habit changed",w1]},$2={L0:"simulated",L1:"from imported history",L4:"observed live"},l0={confirmed:"good",usual:"good",done:"good",candidate:"info",learning:"info",waiting:"info",dormant:"warning",changed:"warning",unusually_quiet:"warning",unusually_active:"warning",late:"bad"},g1=V=>T2(E1(V),l0[V]??"neutral"),E2={no_sensors:"No motion, presence or door sensor is followed.",sensors_unavailable:"Too many of its sensors are unavailable.",presence_unknown:"It isn't known whether anyone is home.",nobody_home:"Nobody is home."};function i2({name:V,predicate:C,weekdays:H}){let L=r=>r1[r].slice(0,3),M=m1(7,r=>H.includes(r)).map(([r,e])=>e-r>1?`${L(r)}\u2013${L(e-1)}`:L(r));return D(V,C.replaceAll("_"," "),H.length<7&&M.join(", "))}var v0=365*86400*1e3;function n3(V,C,H){let L=Date.parse(C),M=V.map(d=>Date.parse(d.versions[0].valid_from)),r=Math.min(L-86400*1e3,...M),e=d=>d?(Date.parse(d)-r)/(L-r):1,o=V.map(d=>t`<div class="track">
        <p>${i2(d)} <span class="quiet">${x0(d)}</span></p>
        <div class="lane">
          ${d.versions.map(a=>t`<span
                class="version ${a.valid_to?"ended":""}"
                style=${i1(e(a.valid_from),e(a.valid_to))}
                title=${m3(a)}
                >${a.value_text}</span
              >`)}
          ${H?t`<i class="cursor" style=${W({left:Y(e2(e(H)))})}></i>`:A}
        </div>
      </div>`),i=[0,.25,.5,.75,1].map((d,a)=>({at:d,text:(L-r>v0/2?E:G)(r+d*(L-r)),minor:a%2>0})),p=V.map(d=>`${i2(d)}: ${d.versions.map(m3).join(", then ")}.`);return J("timeline",`Timeline. ${p.join(" ")}`,[o,X(i)],[["usual","Holds now"],V.some(d=>d.versions[0].valid_to)&&["away","Held then"],H!==void 0&&["cursor","The chosen date"]])}var m3=({value_text:V,valid_from:C,valid_to:H})=>`${V} from ${E(C)}${H?` to ${E(H)}`:""}`;function x0({versions:V}){let C=V.at(-1);return C.valid_to?`(ended on ${G(C.valid_to)})`:V.length>1?`(${C.value_text} since ${G(C.valid_from)})`:""}var Q1=class extends b{constructor(H){super();this.finding=H;this.heading="Accept as the new normal?"}body(){return t`<p>${this.finding.summary}</p>
      <p class="quiet">
        The deviation closes, and the next cycle learns from it, so that the same is not reported
        again. To only hide it, dismiss it instead.
      </p>`}footer(){return this.buttons("Accept")}async submit(){await this.shell.call("accept_new_normal",{id:this.finding.id}),this.close(),this.shell.tell("Accepted as the new normal")}};Q1=m([s("home-rhythms-accept-dialog")],Q1);var q=class extends b{constructor(H){super();this.heading="Exclude a period";this.reason="";this.start=M2(H?.start??Date.now()-86400*1e3),this.end=M2(H?.end??Date.now())}body(){let H={type:"datetime-local",required:!0};return t`<p class="quiet">
        Nothing is learned from this period. Its events are kept, and you can include it again on
        the Now tab.
      </p>
      <div class="fields">
        ${g("From",this.start,L=>this.start=L,H)}
        ${g("Until",this.end,L=>this.end=L,{...H,min:this.start})}
        ${g("Reason (optional)",this.reason,L=>this.reason=L,{placeholder:"Guests, illness, builders"})}
      </div>`}footer(){return this.buttons("Exclude")}async submit(){let{start:H,end:L,reason:M,shell:r}=this,{id:e}=await r.ask("exclude_period",{start:H,end:L,reason:M});this.close(),r.tell("Period excluded",()=>r.act("restore",{id:e},"Period included again"))}};m([v()],q.prototype,"start",2),m([v()],q.prototype,"end",2),m([v()],q.prototype,"reason",2),q=m([s("home-rhythms-exclude-dialog")],q);var Z0=["pattern_confirmed","pattern_unconfirmed","fact_conflict","resumed","drift"],k=(V,C,H)=>t`<button aria-description=${C} @click=${H}>${V}</button>`;function o2(V,C,H,L){let M=()=>V.act("restore",{id:C},"Restored");return H?k("Restore",L,M):k("Dismiss",L,()=>V.act("dismiss",{id:C},"Dismissed",M))}function k1(V,C){if(C===null)return A;let{id:H,summary:L,dismissed:M,acceptable:r,kind:e}=C,o=o2(V,H,M,L);if(M)return o;let i={start:C.started_at??C.detected_at,end:C.closed_at};return[o,r?k("Accept as normal",L,()=>V.open(new Q1(C))):A,Z0.includes(e)?A:k("Exclude period",L,()=>V.open(new q(i)))]}var n1={INITIAL:0,PENDING:1,COMPLETE:2,ERROR:3},l3=Symbol(),K=class{get taskComplete(){return this.t||(this.i===1?this.t=new Promise(((C,H)=>{this.o=C,this.h=H})):this.i===3?this.t=Promise.reject(this.l):this.t=Promise.resolve(this.u)),this.t}constructor(C,H,L){this.p=0,this.i=0,(this._=C).addController(this);let M=typeof H=="object"?H:{task:H,args:L};this.v=M.task,this.j=M.args,this.m=M.argsEqual??v3,this.k=M.onComplete,this.A=M.onError,this.autoRun=M.autoRun??!0,"initialValue"in M&&(this.u=M.initialValue,this.i=2,this.O=this.T?.())}hostUpdate(){this.autoRun===!0&&this.S()}hostUpdated(){this.autoRun==="afterUpdate"&&this.S()}T(){if(this.j===void 0)return;let C=this.j();if(!Array.isArray(C))throw Error("The args function must return an array");return C}async S(){let C=this.T(),H=this.O;this.O=C,C===H||C===void 0||H!==void 0&&this.m(H,C)||await this.run(C)}async run(C){let H,L;C??=this.T(),this.O=C,this.i===1?this.q?.abort():(this.t=void 0,this.o=void 0,this.h=void 0),this.i=1,this.autoRun==="afterUpdate"?queueMicrotask((()=>this._.requestUpdate())):this._.requestUpdate();let M=++this.p;this.q=new AbortController;let r=!1;try{H=await this.v(C,{signal:this.q.signal})}catch(e){r=!0,L=e}if(this.p===M){if(H===l3)this.i=0;else{if(r===!1){try{this.k?.(H)}catch{}this.i=2,this.o?.(H)}else{try{this.A?.(L)}catch{}this.i=3,this.h?.(L)}this.u=H,this.l=L}this._.requestUpdate()}}abort(C){this.i===1&&this.q?.abort(C)}get value(){return this.u}get error(){return this.l}get status(){return this.i}render(C){switch(this.i){case 0:return C.initial?.();case 1:return C.pending?.();case 2:return C.complete?.(this.value);case 3:return C.error?.(this.error);default:throw Error("Unexpected status: "+this.i)}}},v3=(V,C)=>V===C||V.length===C.length&&V.every(((H,L)=>!B1(H,C[L])));var a2=(V,C)=>{let H=V._$AN;if(H===void 0)return!1;for(let L of H)L._$AO?.(C,!1),a2(L,C);return!0},D2=V=>{let C,H;do{if((C=V._$AM)===void 0)break;H=C._$AN,H.delete(V),V=C}while(H?.size===0)},x3=V=>{for(let C;C=V._$AM;V=C){let H=C._$AN;if(H===void 0)C._$AN=H=new Set;else if(H.has(V))break;H.add(V),S0(C)}};function s0(V){this._$AN!==void 0?(D2(this),this._$AM=V,x3(this)):this._$AM=V}function u0(V,C=!1,H=0){let L=this._$AH,M=this._$AN;if(M!==void 0&&M.size!==0)if(C)if(Array.isArray(L))for(let r=H;r<L.length;r++)a2(L[r],!1),D2(L[r]);else L!=null&&(a2(L,!1),D2(L));else a2(this,V)}var S0=V=>{V.type==d1.CHILD&&(V._$AP??=u0,V._$AQ??=s0)},N2=class extends j{constructor(){super(...arguments),this._$AN=void 0}_$AT(C,H,L){super._$AT(C,H,L),x3(this),this.isConnected=C._$AU}_$AO(C,H=!0){C!==this.isConnected&&(this.isConnected=C,C?this.reconnected?.():this.disconnected?.()),H&&(a2(this,C),D2(this))}setValue(C){if(t3(this._$Ct))this._$Ct._$AI(C,this);else{let H=[...this._$Ct._$AH];H[this._$Ci]=C,this._$Ct._$AI(H,this,0)}}disconnected(){}reconnected(){}};var Z3=()=>new e5,e5=class{},r5=new WeakMap,s3=t1(class extends N2{render(V){return A}update(V,[C]){let H=C!==this.G;return H&&this.rt(void 0),(H||this.lt!==this.ct)&&(this.G=C,this.ht=V.options?.host,this.rt(this.ct=V.element)),A}rt(V){if(this.G!==void 0)if(this.isConnected||(V=void 0),typeof this.G=="function"){let C=this.ht??globalThis,H=r5.get(C);H===void 0&&(H=new WeakMap,r5.set(C,H)),H.get(this.G)!==void 0&&this.G.call(this.ht,void 0),H.set(this.G,V),V!==void 0&&this.G.call(this.ht,V)}else this.G.value=V}get lt(){return typeof this.G=="function"?r5.get(this.ht??globalThis)?.get(this.G):this.G?.value}disconnected(){this.lt===this.ct&&this.rt(void 0)}reconnected(){this.rt(this.ct)}});var h=class{constructor(C,H,L,M=()=>({})){this.view=C;this.command=H;this.limit=L;this.offset=0;this.filters="";this.box=Z3();this.task=new K(C,{args:()=>{let r=JSON.stringify(M());return r!==this.filters&&([this.filters,this.offset]=[r,0]),[r,this.offset,C.overview]},task:(r,{signal:e})=>this.read(M(),e)})}get total(){return this.shown?.total}get failed(){return this.task.status===n1.ERROR}render(C,H,L){let{shown:M,task:r,limit:e}=this,o=this.failed?S($(r.error),"bad",t`<button @click=${()=>r.run()}>Try again</button>`):M?M.total?[H(M.rows),A3(C,{...M,limit:e},p=>this.turn(p))]:L:t`<p class="quiet loading">Loading…</p>`,i=r.status===n1.PENDING;return t`<div class="stack pages" tabindex="-1" aria-busy=${i} ${s3(this.box)}>
      ${o}
      <span class="unseen" role="status">${M?`${C}: ${M.total}`:A}</span>
    </div>`}async read(C,H){if(C===null)return;let{offset:L,limit:M}=this,r=await this.view.shell.send(this.command,{...C,offset:L,limit:M});H.throwIfAborted(),r.rows.length||!L?(this.keepFocus(),this.shown={...r,offset:L}):this.offset=Math.max(0,Math.ceil(r.total/M)-1)*M}turn(C){this.offset=C,this.view.requestUpdate(),this.box.value?.focus({preventScroll:!0}),this.box.value.getBoundingClientRect().top<0&&this.box.value.scrollIntoView()}keepFocus(){let C=this.view.shadowRoot.activeElement;!C||!this.box.value?.contains(C)||requestAnimationFrame(()=>C.isConnected||this.box.value?.focus({preventScroll:!0}))}};var c0=250,O=class extends R{constructor(){super(...arguments);this.text=new URLSearchParams(location.search).get("text")??"";this.area=new URLSearchParams(location.search).get("area")??""}static{this.styles=N1}searchField(H){let L=M=>{clearTimeout(this.typing),this.typing=setTimeout(()=>this.text=M,c0)};return g("Search",this.text,L,{type:"search",placeholder:H})}areaField(){let H=[["","All areas"],...this.overview.areas];return w("Area",this.area,H,L=>this.area=L)}};m([I({attribute:!1})],O.prototype,"shell",2),m([I({attribute:!1})],O.prototype,"overview",2),m([I()],O.prototype,"text",2),m([I()],O.prototype,"area",2);var h0=8,A2=class extends O{constructor(){super(...arguments);this.question="";this.answer=new K(this,{autoRun:!1,task:()=>this.shell.ask("ask",{question:this.question})})}render(){return t`<form class="card" @submit=${L=>{L.preventDefault(),this.answer.run()}}>
      <div class="fields single">
        ${g("Ask about the past, in English",this.question,L=>this.question=L,{required:!0,placeholder:"When did the front door last open?"})}
        <button class="filled">Ask</button>
      </div>
      <div class="stack answer" aria-live="polite">
        ${this.answer.render({pending:()=>t`<p class="quiet">Looking…</p>`,error:L=>S($(L),"bad"),complete:O0})}
      </div>
    </form>`}};m([v()],A2.prototype,"question",2),A2=m([s("home-rhythms-question")],A2);function O0({text:V,range:C,evidence:H}){let L=M=>`${E(M)}, ${U(M)}`;return t`<div>
      <h3>${V}</h3>
      ${C?t`<p class="small">Read as ${L(C.start)} to ${L(C.end)}</p>`:A}
    </div>
    ${H.length?t`<details ?open=${H.length<=h0}>
            <summary>Evidence (${H.length})</summary>
            <table class="plain">
              ${H.map(M=>t`<tr>
                    <td class="text">${M.text??E1(M.type)}</td>
                    <td class="numeric quiet">${f0(M)}</td>
                  </tr>`)}
            </table>
          </details>`:A}`}function f0({at:V,start:C,end:H}){return V?f(V):C?H?c1(C,H):`since ${E(C)}`:""}var g0=[["","Everything"],["usual_time","Usual times"],["usual_hours","Rooms' usual hours"],["usual_draw","Appliances' draw"],["followed_by","What follows what"],["located_in","Where things are"]],k0=3,y1=class extends O{constructor(){super(...arguments);this.asOf="";this.asKnownThen=!1;this.predicate="";this.conflicts=new h(this,"conflicts",3);this.habits=new h(this,"timeline",10);this.facts=new h(this,"facts",8,()=>({predicate:this.predicate,valid_at:this.asOf&&`${this.asOf}T12:00`,known_at:this.asKnownThen?this.asOf:""}));this.conflictCard=({id:H,summary:L,facts:M})=>{let r=o=>k(`Keep the ${o}`,L,()=>this.shell.act("resolve_conflict",{id:H,keep:o},`Kept the ${o}`)),e=M.find(o=>o.note)?.note;return t`<article class="card">
      <p>${L}</p>
      <details ?open=${M.length<=k0}>
        <summary>Old and new</summary>
        <table class="plain">
          <thead>
            <tr>
              <th>What</th>
              <th>Old</th>
              <th>New</th>
            </tr>
          </thead>
          <tbody>
            ${M.map(o=>t`<tr>
                  <th scope="row" class="text">${i2(o)}</th>
                  <td class="value">${o.old_text}</td>
                  <td class="value">${o.value_text}</td>
                </tr>`)}
          </tbody>
        </table>
      </details>
      ${e?t`<p class="small">${e}</p>`:A}
      ${A1([r("new"),r("old"),o2(this.shell,H,!1,L)])}
    </article>`}}render(){let H=L=>t`${N(L,M=>M.id,this.conflictCard)}`;return t`<div class="sections">
      <home-rhythms-question .shell=${this.shell}></home-rhythms-question>
      ${this.conflicts.total===0?A:y("To review",this.conflicts.render("conflicts",H,A))}
      <div class="columns even">${this.habitSection()} ${this.factSection()}</div>
    </div>`}habitSection(){let H=this.asOf?`${this.asOf}T12:00Z`:void 0;return y("Habits over time",this.habits.render("habits",L=>t`<div class="card">${n3(L,this.overview.now,H)}</div>`,P(w1,"No habits remembered yet","Usual times and hours are written down after two to three weeks, and each change to them from then on.")))}factSection(){let H=this.asOf?`What was ${this.asKnownThen?"believed":"true"} on ${E(this.asOf)}`:"What is true now",L=M=>(M===""||M>="1971")&&(this.asOf=M);return y(H,t`<div class="fields">
          ${g("As of",this.asOf,L,{type:"date"})}
          ${w("Kind",this.predicate,g0,M=>this.predicate=M)}
          ${this.asOf?h1("Only what was known then",this.asKnownThen,M=>this.asKnownThen=M):A}
        </div>
        ${this.facts.render("facts",M=>t`<ul class="card list dense">
              ${M.map(y0)}
            </ul>`,P(d5,"No facts","Nothing has been learned or recorded for this date."))}`,k("Record a fact","Add a fact of your own",()=>this.shell.open(new O1)))}};m([v()],y1.prototype,"asOf",2),m([v()],y1.prototype,"asKnownThen",2),m([v()],y1.prototype,"predicate",2),y1=m([s("home-rhythms-memory")],y1);function y0({text:V,source:C,confidence:H,valid_from:L,valid_to:M,note:r}){let e=M?`${E(L)} to ${E(M)}`:`Since ${E(L)}`,o={learned:`learned, ${$1(Math.min(H,.99))} sure`,registry:"from Home Assistant",user:"recorded by you"};return t`<li>
    <p>${V}</p>
    <p class="small">${D(e,o[C])}</p>
    ${r?t`<p class="small">${r}</p>`:A}
  </li>`}var w0={accepted:"accepted as the new normal",resumed:"resumed"};function u3(V,C=A){let[H,L]=p3[V.kind]??[E1(V.kind),x2],M=V.kind==="routine_late"?"bad":"warning";return t`<li class="item">
    ${W1(L,V.open&&!V.dismissed?M:"neutral")}
    <div class="stack">
      <p>${V.summary}</p>
      <p class="small">
        ${D(H,b0(V),w0[V.resolution??""],$2[V.evidence_level])}
      </p>
      ${V.note?t`<p class="small">${V.note}</p>`:A} ${B0(V)}
      ${A1(C)}
    </div>
  </li>`}function S3(V){return V===null?A:V.dismissed?t`<p class="notice neutral">Dismissed: ${V.summary}</p>`:t`<p class="notice warning">${V.summary}</p>`}function b0({started_at:V,detected_at:C,closed_at:H,details:L}){return H===null&&L.expected?`as of ${f(C)}, ongoing`:H===null?`since ${f(V??C)}`:c1(V??C,H)}function B0({details:V,started_at:C,detected_at:H}){let{expected:L,seen:M,unit:r,baseline:e,peak_magnitude:o,most_similar_day:i,also:p}=V;if(!e||!L||M===void 0)return A;let d=!!r||L.low!==L.high,a=[["Expected",d&&`${Z(L.low)} to ${Z(L.high)} ${r??""}`],["Seen",d&&`${Z(M)} ${r??""}`],["At its peak",!!o&&`${Z(o)} \xD7 the threshold`],["Began",C&&f(C)],["Noticed",f(H)],["Normal learned from",!!e.sample_days&&c(e.sample_days,"day")],["Most similar normal day",i&&a1(i)],["Also",p?.join(" ")]];return t`<details>
    <summary>Evidence</summary>
    <table class="plain">
      ${a.map(([l,n])=>n?t`<tr>
              <th scope="row" class="quiet">${l}</th>
              <td class="text">${n}</td>
            </tr>`:A)}
    </table>
  </details>`}var c3={clock_doubted:"The system's clock looks wrong, so nothing is stored or judged for now.",detector_failed:"A part of the last cycle failed. The log has the cause.",flooded:"An entity changes so often that only some of its events are kept."},h3={usual:["Activity at home is as usual","good"],unusually_quiet:["The home is unusually quiet","warning"],unusually_active:["The home is unusually active","warning"],learning:["Learning what is usual here","info"],cannot_tell:["Can't tell how active the home is","neutral"]},P0={routines:["Routines","daily habits. Weekly ones take five weeks."],patterns:["Patterns","the first candidates, which later days confirm."],appliances:["Appliances and climate","each sensor's usual band, and deviations from it."],rooms:["Rooms","each room's usual week, and unusually quiet or active hours."]},W2=({milestones:V})=>V.some(C=>C.days<C.days_needed);function O3(V){let{status:C,explanation:H,faults:L,followed:M,import_skipped:r}=V,e=S("The database can't be written.","bad",t`<a href="/config/repairs">Repairs</a>`);return[C==="disabled"||C==="stale"?S(H,"warning"):A,M?A:S("No entity is followed yet, so there is nothing to learn from."),r&&W2(V)?S("The recorder's history could not be read, so learning starts from today."):A,L.map(o=>c3[o]?S(c3[o],"warning"):e)]}function f3(V,C){let{home:H,importing:L,import_percent:M,last_cycle_at:r,next_cycle_at:e,followed:o}=V,i=H.reason==="no_sensors"&&W2(V)?"learning":H.state,[p,d]=h3[i]??h3.cannot_tell;return t`<section class="card" aria-label="Status">
    <div class="item centred">
      ${W1(v2,L?"info":d)}
      <div class="stack">
        <h2>${L?"Reading the home's history":p}</h2>
        <p class="quiet">
          ${L?"Findings appear as it goes on.":E2[H.reason??""]}
          ${V.starting?"Home Assistant has just started, so nothing new is judged yet.":""}
        </p>
      </div>
    </div>
    ${L?t`<progress aria-label="Import" max="100" value=${M??0}></progress>`:A}
    <div class="row spread">
      ${_1([[Z(o),o===1?"entity followed":"entities followed"],[Z(V.confirmed_patterns),"confirmed patterns"]])}
      <div class="cycle">
        <div class="small">
          <p>${r&&`Last cycle ${f(r)}`}</p>
          <p>${e&&`Next cycle ${f(e)}`}</p>
        </div>
        ${C}
      </div>
    </div>
  </section>`}var g3=({milestones:V})=>t`<ul class="card list">
    ${V.map(({topic:C,days:H,days_needed:L})=>{let[M,r]=P0[C],e=L-H;return t`<li class="item">
        ${e?W1(h5,"info"):W1(n2,"good")}
        <div class="stack">
          <p class="row spread">
            <strong>${M}</strong>
            <span class="quiet">${e?`${H} of ${L} days`:"Ready"}</span>
          </p>
          <p class="small">${e?`In about ${c(e,"day")}: ${r}`:""}</p>
          ${e?t`<progress aria-label=${M} max=${L} value=${H}></progress>`:A}
        </div>
      </li>`})}
  </ul>`,k3=V=>t`<ul class="card list">
    ${V.map(({name:C,state:H,explanation:L,deadline:M,done_at:r})=>t`<li>
          <p class="row spread"><strong class="text">${C}</strong>${g1(H)}</p>
          <p class="small">
            ${L}
            ${H==="done"&&r?`Last on ${f(r)}.`:M&&`Due ${f(M)}.`}
          </p>
        </li>`)}
  </ul>`;var T0=[["earlier","What has ended"],["patterns","News of patterns"],["dismissed","Dismissed"]],_2=V=>t`<p class="card quiet"><span>${V}</span></p>`,z1=class extends O{constructor(){super(...arguments);this.group="earlier";this.mining=!1;this.open=new h(this,"findings",10,()=>({group:"open"}));this.earlier=new h(this,"findings",5,()=>({group:this.group}));this.exclusions=new h(this,"exclusions",5);this.followed=new h(this,"followed",8);this.findings=H=>t`<ul class="card list">
      ${N(H,M=>M.id,M=>{let r=Y5(M),e=t`<a class="button" href=${r??""} aria-description=${M.summary}
        >Show</a
      >`;return u3(M,[r?e:A,k1(this.shell,M)])})}
    </ul>`}render(){let{overview:H}=this,L=W2(H),M=t`<button aria-disabled=${this.mining} @click=${this.mine}>
      ${this.mining?"Mining\u2026":"Mine now"}
    </button>`;return t`<div class="sections">
      <div class="stack">
        ${O3(H)} ${f3(H,H.status==="disabled"?A:M)}
      </div>
      <div class="columns">
        <div class="sections">
          ${L&&!this.open.total&&!this.open.failed?A:this.openSection()}
          ${L?y("What to expect",g3(H)):A}
          ${this.earlierSection()}
        </div>
        <div class="sections">
          ${this.watchSection()} ${this.exclusionSection()} ${this.followedSection()}
        </div>
      </div>
    </div>`}openSection(){let H=P(p5,"Nothing stands out","Nothing that can be seen is unusual, late or dormant.");return y("Worth a look",this.open.render("open findings",this.findings,H))}earlierSection(){return y("Earlier",this.earlier.render("earlier findings",this.findings,_2("Nothing so far.")),t`<div class="fields">
        ${w("Show",this.group,T0,H=>this.group=H)}
      </div>`)}watchSection(){let{watches:H}=this.overview,L=t`To be told when something is late, choose “Watch this” on a
      <a href="/home-rhythms/routines">routine</a>.`;return H.length?y("Watched routines",k3(H),t`<a class="button" href=${D1}>Edit</a>`):y("Watched routines",_2(L))}exclusionSection(){let H=({id:L,start:M,end:r,reason:e})=>t`<li class="row spread">
        <span class="text">${D(c1(M,r),e)}</span>
        ${k("Include again",c1(M,r),()=>this.shell.act("restore",{id:L},"Period included again"))}
      </li>`;return y("Excluded periods",this.exclusions.render("excluded periods",L=>t`<ul class="card list dense">
            ${N(L,M=>M.id,H)}
          </ul>`,_2("Had guests or builders? Take those days out of learning.")),k("Add","Exclude a period",()=>this.shell.open(new q)))}followedSection(){let H=({name:L,entity_id:M,area_name:r})=>t`<li class="row spread" title=${M}>
        <span class="text">${L}</span><span class="small text">${r}</span>
      </li>`;return y("Followed",this.followed.render("followed entities",L=>t`<ul class="card list dense">
            ${L.map(H)}
          </ul>`,_2("Nothing yet. Doors, motion, lights, locks, people and power are followed as soon as they appear.")),t`<a class="button" href=${D1}>Choose</a>`)}async mine(){this.mining||(this.mining=!0,await this.shell.act("mine",{},"The cycle has finished"),this.mining=!1)}};m([v()],z1.prototype,"group",2),m([v()],z1.prototype,"mining",2),z1=m([s("home-rhythms-now")],z1);var o1=class extends b{constructor(H){super();this.finding=H;this.heading="Draft an automation";this.draft=new K(this,{args:()=>[],task:()=>this.shell.ask("draft_automation",this.finding)})}body(){return t`${this.draft.render({pending:()=>t`<p class="quiet">Trying it on the stored history…</p>`,error:H=>S($(H),"bad"),complete:H=>this.review(H)})}`}review({automation:H,backtest:L,yaml:M,note:r,related_automations:e}){let o=e.filter(i=>i!==this.existing?.automation_entity_id);return t`<h3>${H.alias}</h3>
      <p class="quiet">Over ${c(L.days,"day")} of history:</p>
      ${_1([[Z(L.fired),"would have fired"],[Z(L.right),"were right"],[Z(L.missed),"happened without it"]])}
      <p class="small">${r}</p>
      <details>
        <summary>YAML</summary>
        <pre>${M}</pre>
      </details>
      ${o.length?S(`Other automations already use this device: ${o.map(i=>this.shell.nameOf(i)).join(", ")}.`,"warning"):A}
      <div role="status">${this.outcome()}</div>`}outcome(){return this.saved?S("Saved, and switched off. Turn it on when you are ready.","good"):S(this.existing?"This automation has been saved before.":"It is saved switched off, and does nothing until you turn it on.")}get existing(){let H=this.draft.value,L=this.shell.hass.states[H?.automation_entity_id??""]?.state;return this.saved??(L==="on"||L==="off"?H:void 0)}footer(){if(!this.existing)return this.buttons("Save automation",this.draft.value!==void 0);let H=encodeURIComponent(this.existing.automation.id);return t`<button type="button" @click=${this.close}>Done</button>
      <a class="button filled" href="/config/automation/edit/${H}">Open automation</a>`}async submit(){this.saved=await this.shell.ask("draft_automation",{...this.finding,save:!0}),await this.updateComplete,this.renderRoot.querySelector("a.filled")?.focus()}};m([v()],o1.prototype,"saved",2),o1=m([s("home-rhythms-draft-dialog")],o1);var F0=56,R0=[["by_time","On time"],["recurs","Regularly"]],y3=(V,C,H)=>H?[...V,C]:V.filter(L=>L!==C),C1=class extends b{constructor(H){super();this.heading="Watch this routine";this.preview=new K(this,{args:()=>[this.watch],task:()=>this.shell.ask("preview_watch",{...this.fields,days:F0})});this.watch=H,this.name=H.name.slice(0,100)}get fields(){let{deadline:H,weekdays:L,within_minutes:M,...r}=this.watch,e=r.kind==="by_time"?{deadline:H,weekdays:L}:{within_minutes:M};return{...r,...e,name:this.name.trim()||r.name}}change(H){this.watch={...this.watch,...H}}body(){let{kind:H}=this.watch;return t`<div class="fields">
        ${g("Name",this.name,L=>this.name=L,{required:!0})}
      </div>
      <div class="fields">
        ${H==="follows"?A:w("It should happen",H,R0,L=>this.change({kind:L}))}
        ${H==="by_time"?this.deadlineField():this.waitField()}
      </div>
      ${H==="by_time"?this.weekdayBoxes():A} ${this.presenceBoxes()}
      <section
        class="card"
        aria-live="polite"
        aria-busy=${this.preview.status===n1.PENDING}
      >
        ${this.outcome()}
      </section>
      <p class="small">A watch supports your judgement. It is not a medical or safety device.</p>`}deadlineField(){let H=L=>this.change({deadline:L||void 0});return g("Deadline (learned if empty)",this.watch.deadline??"",H,{type:"time"})}waitField(){let H=M=>this.change({within_minutes:Number(M)||void 0}),L=`${this.watch.within_minutes??""}`;return g("Within minutes (learned if empty)",L,H,{type:"number",min:"1"})}weekdayBoxes(){let H=this.watch.weekdays??[];return t`<fieldset>
      <legend class="small">On</legend>
      <div class="boxes">
        ${r1.map((L,M)=>h1(L.slice(0,3),H.includes(M),r=>this.change({weekdays:y3(H,M,r)})))}
      </div>
    </fieldset>`}presenceBoxes(){let{presence:H}=this.watch;return this.shell.people.length?t`<fieldset>
      <legend class="small">Only while one of these is home, if any is chosen</legend>
      <div class="boxes">
        ${this.shell.people.map(L=>h1(this.shell.nameOf(L),H.includes(L),M=>this.change({presence:y3(H,L,M)})))}
      </div>
    </fieldset>`:A}outcome(){let{status:H,value:L,error:M}=this.preview;return this.watch.kind==="by_time"&&!this.watch.weekdays?.length?S("Choose at least one weekday.","warning"):H===n1.ERROR?S($(M),"bad"):L?E0(L):t`<p class="quiet">Trying it on the stored history…</p>`}footer(){return this.buttons("Create watch",this.preview.status===n1.COMPLETE)}async submit(){await this.shell.send("create_watch",{watch:this.fields}),this.close(),this.shell.tell(`Now watching \u201C${this.fields.name}\u201D. Its state is on the Now tab.`)}};m([v()],C1.prototype,"watch",2),m([v()],C1.prototype,"name",2),C1=m([s("home-rhythms-watch-dialog")],C1);function $0({date:V,done_at:C}){return C===null?"did not happen":`happened ${S1(C)===V?U(C):f(C)}`}function E0({late:V,late_days:C,days:H,deadlines:L,within_minutes:M}){let r=c(H.judged,"day"),e=H.judged?V.length?`It would have been late on ${C.length} of ${r}`:`It would never have been late in ${r}`:"There is too little history to try it on",o=L.filter(i=>i.deadline);return t`<div>
      <h3>${e}</h3>
      <p class="small">
        ${D(H.learning>0&&`Still learning on ${c(H.learning,"more day")}`,H.cannot_tell>0&&`Could not tell on ${c(H.cannot_tell,"day")}`,M!==null&&`It now waits ${e1(M*60)}`)}
      </p>
      ${o.length?t`<p class="small">
              Deadlines:
              ${o.map(i=>`${r1[i.weekday].slice(0,3)}\xA0${i.deadline}`).join(", ")}
            </p>`:A}
    </div>
    ${V.length?t`<table class="plain">
            ${V.map(i=>t`<tr>
                  <th scope="row" class="whole">${a1(i.date)}</th>
                  <td>Due ${U(i.deadline)}</td>
                  <td class="numeric quiet">${$0(i)}</td>
                </tr>`)}
          </table>`:A}`}function w3({edges_seconds:V,counts:C}){let H=V.at(-1),L=Math.max(1,...C),M=d=>`${e1(V[d])} to ${e1(V[d+1])}`,r=C.map((d,a)=>t`<div
        class="bar"
        style=${i1(V[a]/H,V[a+1]/H)}
        title="${M(a)}: ${c(d,"time")}"
      >
        <i style=${W({height:d?`max(2px, ${Y(d/L)})`:"0"})}></i>
      </div>`),i=(H<=60||H%180===0?[0,1/3,2/3,1]:[0,.2,.4,.6,.8,1]).map(d=>({at:d,text:d?e1(d*H):"Delay"})),p=C.flatMap((d,a)=>d?[`${M(a)}: ${d}`]:[]);return J("histogram",`Histogram of delays. ${p.join("; ")}`,[R2([Z(L),"0"]),t`<div class="plot">${f1(G1([],[0,1]))}${r}</div>`,X(i)],[])}var D0={group:"the two belong to one group",same_device:"the two belong to one device",automation:"an automation does this",simultaneous:"the two change together"},N0={discovery:"Discovery",validation:"Validation",recheck:"Re-check",earlier:"Earlier"},W0={passed:"Passed",failed:"Failed",open:"Ongoing"};function B3(V,C=A){let{anchor_hits:H,anchor_count:L,typical_delay_seconds:M}=V;return t`<article class="card">
    <header>
      <h3>
        ${V.text_a} <span aria-hidden="true" class="quiet">→</span
        ><span class="unseen">, then</span> ${V.text_b}
      </h3>
      ${_0(V)}
      <p class="small">
        ${D(`Within ${e1(V.lag_window_seconds)}`,D0[V.trivial_reason??""],V.repeats&&"repeats a stronger pattern",$2[V.evidence_level])}
      </p>
    </header>
    ${_1([[`${Z(H)} of ${Z(L)}`,"times it followed"],[P3(V.expected_count),"by chance"],[M===null?"\u2013":e1(M),"typical delay"]])}
    ${w3(V.delay_histogram)} ${I0(V.windows)}
    <p class="small">${V.note}</p>
    ${A1(C)}
  </article>`}var P3=V=>V<.1?"< 0.1":Z(+V.toFixed(1));function _0({status:V,dismissed:C,confirmed_at:H}){return C?g1("dismissed"):V==="unconfirmed"&&H?T2("No longer holds","neutral"):g1(V)}function I0(V){let C=V.findLastIndex(M=>M.kind==="discovery"),H=V.filter((M,r)=>[C,C+1,V.length-1].includes(r)),L=V.filter(M=>!H.includes(M));return t`${b3(H)}
  ${L.length?t`<details>
          <summary>Other windows (${L.length})</summary>
          ${b3(L)}
        </details>`:A}`}var b3=V=>t`<table class="plain">
    <thead>
      <tr>
        <th>Window</th>
        <th class="numeric">Followed</th>
        <th class="numeric">Chance</th>
        <th class="numeric">Test</th>
      </tr>
    </thead>
    <tbody>
      ${V.map(C=>t`<tr>
            <th scope="row">
              ${N0[C.kind]}
              <span class="quiet whole">${V5(C.start,C.end)}</span>
            </th>
            <td class="numeric whole">${Z(C.anchor_hits)} of ${Z(C.anchor_count)}</td>
            <td class="numeric whole">${P3(C.expected_count)}</td>
            <td class="numeric">${C.outcome?W0[C.outcome]:"\u2013"}</td>
          </tr>`)}
    </tbody>
  </table>`;var U0=[["","Any"],["confirmed","Confirmed"],["candidate","Candidate"],["unconfirmed","Unconfirmed"]],q1=class extends O{constructor(){super(...arguments);this.status="";this.dismissed=!1;this.patterns=new h(this,"patterns",12,()=>({status:this.status,area:this.area,text:this.text,include_dismissed:this.dismissed}))}render(){let H=L=>t`<div class="grid">
        ${N(L,M=>M.id,M=>B3(M,this.actions(M)))}
      </div>`;return t`<div class="stack">
      <h2 class="unseen">Patterns</h2>
      <div class="fields" role="search">
        ${this.searchField("Door, lamp, kitchen\u2026")}
        ${w("Status",this.status,U0,L=>this.status=L)}
        ${this.areaField()}
        ${h1("Show dismissed",this.dismissed,L=>this.dismissed=L)}
      </div>
      ${this.patterns.render("patterns",H,this.whenEmpty())}
    </div>`}whenEmpty(){if(this.text||this.area||this.status)return P(Z2,"No pattern matches","Try other words, or fewer filters.");let{status:H,explanation:L}=this.overview;return P(b1,"No patterns yet",`A pattern is one thing following another more often than chance explains. ${H==="ok"?"None has beaten chance so far.":L}`)}actions(H){let{shell:L}=this,M=`${H.text_a}, then ${H.text_b}`,r=()=>L.open(new C1({name:M,kind:"follows",after:[H.event_a],events:[H.event_b],presence:[]})),e=()=>L.open(new o1({pattern_id:H.id}));return[H.draftable?k("Draft automation",M,e):A,H.status==="confirmed"?k("Watch this",M,r):A,o2(L,H.id,H.dismissed,M)]}};m([v()],q1.prototype,"status",2),m([v()],q1.prototype,"dismissed",2),q1=m([s("home-rhythms-patterns")],q1);var G0=224,T3={least:4,most:16},Q0=14,z0=6;function F3({name:V,usual:C,days:H}){let L=Math.floor(G0/H.length),M=Math.min(Math.max(L,T3.least),T3.most),r=H.map(a=>t`<span
        >${M>=Q0||a.weekday===0?a1(a.date):""}</span
      >`),e=H.map(a=>t`<div class="lane ${a.weekday?"":"monday"}" title=${R3(a)}>
        ${I2("usual",q0(C,a.weekday))}${I2("away",a.away)}
        ${I2("excluded",a.excluded)}${I2("unobserved",a.unobserved)}
      </div>`),o=H.flatMap((a,l)=>a.events.map(n=>`M${n/86400} ${(l+.1)/H.length}v${.8/H.length}`)),i=t2.filter(a=>!a.minor).map(a=>a.at),p=W({"--lane":`${M}px`}),d=a=>H.some(l=>l[a].length);return J("actogram",K0(V,H),[t`<div class="y-axis" style=${p}>${r}</div>`,t`<div class="lanes" style=${p}>
        ${e}${f1([G1(i,[0,1]),U1("marks",o)])}
      </div>`,X(t2)],[["tick","Happened"],C.length>0&&["usual","Usual window"],d("unobserved")&&["unobserved","Not observed"],d("away")&&["away","Away"],d("excluded")&&["excluded","Excluded"]])}function q0(V,C){return[-1,0,1].flatMap(H=>V.filter(L=>L.weekdays.includes((C+H+7)%7)).map(({from:L,to:M})=>[L+H*86400,M+H*86400]).filter(([L,M])=>M>0&&L<86400))}var I2=(V,C)=>C.map(([H,L])=>t`<i class=${V} style=${i1(H/86400,L/86400)}></i>`);function R3({date:V,count:C,events:H,unobserved:L}){let r=C>0&&C<=z0?H.map(R1).join(", "):c(C,"time");return`${a1(V)}: ${r}${L.length?" (not observed throughout)":""}`}function K0(V,C){let H=C.filter(M=>M.count),L=H.at(-1);return`Actogram since ${G(C[0].date)}. ${V} on ${H.length} of ${C.length} days. ${c(C.filter(M=>M.unobserved.length).length,"day")} with time not observed.`+(L?` Latest: ${R3(L)}.`:"")}var j0=7;function $3(V){let{readings:C,low:H,high:L,deviations:M,unit:r}=V,e=C.length,o=Date.parse(V.start),i=V.step_seconds*1e3,p=x=>x?(Date.parse(x)-o)/(e*i):1,d=Y0([...C,...H,...L].filter(x=>x!==null)),[a,l]=[d[0],d.at(-1)],n=(x,_,Q3)=>x.slice(_,Q3).map((z3,q3)=>{let[K3,j3]=[(_+q3+.5)/e,(a-z3)/(a-l)];return`${K3.toFixed(4)} ${j3.toFixed(4)}`}),u=m1(e,x=>C[x]!==null).map(([x,_])=>`M${n(C,x,_).join("L")}h0`),B=m1(e,x=>H[x]!==null&&L[x]!==null).map(([x,_])=>`M${[...n(L,x,_),...n(H,x,_).reverse()].join("L")}Z`),V1=m1(e,x=>C[x]===null),j1=X0(o,i,e),U3=G1(j1.map(x=>x.at),d.map((x,_)=>_/(d.length-1))),G3=x=>`${+x.toPrecision(6)} ${r??""}`.trim();return J("band-chart",J0(V),[R2(d.map(G3)),t`<div class="plot">
        ${f1([U3,U1("band",B)])}
        ${V1.map(([x,_])=>t`<i class="unobserved" style=${i1(x/e,_/e)}></i>`)}
        ${M.map(x=>t`<i
              class="deviation"
              title=${x.summary}
              style=${i1(p(x.start),p(x.end))}
            ></i>`)}
        ${f1(U1("readings",u))}
      </div>`,X(j1)],[["stroke","Readings"],B.length>0&&["usual","Usual band"],M.length>0&&["deviation","Deviation"],V1.length>0&&["unobserved","Not observed"]])}function Y0(V){let[C,H]=V.length?[Math.min(...V),Math.max(...V)]:[0,1],L=(H-C||Math.abs(H)||1)/4,M=10**Math.floor(Math.log10(L)),r=M*[1,2,5,10].find(i=>i*M>=L),e=Math.floor(C/r),o=Math.max(Math.ceil(H/r),e+1);return Array.from({length:o-e+1},(i,p)=>(o-p)*r)}function X0(V,C,H){let L=Array.from({length:H},(e,o)=>S1(V+o*C)),M=[...L.keys()].filter(e=>e&&L[e]!==L[e-1]),r=Math.ceil(M.length/j0);return M.filter((e,o)=>o%r===0&&e/H<.95).map((e,o,i)=>({at:e/H,text:G(L[e]),minor:i.length>4&&o%2>0}))}function J0({name:V,readings:C,unit:H,start:L,deviations:M}){let r=C.filter(i=>i!==null),e=r.length?`between ${Z(Math.min(...r))} and ${Z(Math.max(...r))} ${H??""}`:"not observed",o=`${G(L)}, ${U(L)}`;return`Chart of ${V} since ${o}: ${e}, with ${c(M.length,"deviation")}.`}var E3=t1(class extends j{constructor(V){if(super(V),V.type!==d1.ATTRIBUTE||V.name!=="class"||V.strings?.length>2)throw Error("`classMap()` can only be used in the `class` attribute and must be the only part in the attribute.")}render(V){return" "+Object.keys(V).filter(C=>V[C]).join(" ")+" "}update(V,[C]){if(this.st===void 0){this.st=new Set,V.strings!==void 0&&(this.nt=new Set(V.strings.join(" ").split(/\s/).filter(L=>L!=="")));for(let L in C)C[L]&&!this.nt?.has(L)&&this.st.add(L);return this.render(C)}let H=V.element.classList;for(let L of this.st)L in C||(H.remove(L),this.st.delete(L));for(let L in C){let M=!!C[L];M===this.st.has(L)||this.nt?.has(L)||(M?(H.add(L),this.st.add(L)):(H.remove(L),this.st.delete(L)))}return F}});var C7=.5,H7=.7,t5=V=>R1(V*3600);function D3({name:V,usual:C,today:H,hour:L}){let M=Math.max(.1,...C.flat().map(p=>p??0)),r=(p,d,a)=>{let l=d===H.weekday&&a<=L,n=l?H.hours[a]:void 0,u=n===null&&a<L,B=[`${r1[d]} ${t5(a)}`,p===null?"never observed":`usually in use ${$1(p)} of the time`,...u?["not observed today"]:n==null?[]:[`today ${$1(n)}`]],V1=n&&Y(H7*Math.sqrt(Math.min(1,n/M)));return t`<div
      class=${E3({cell:!0,unobserved:u||p===null&&n==null,now:l&&a===L})}
      style=${W({"--share":Y((p??0)/M)})}
      title=${B.join(", ")}
    >
      ${V1?t`<i style=${W({width:V1})}></i>`:A}
    </div>`},e=(p,d)=>m1(24,a=>(p[a]??0)>=d).map(([a,l])=>`${t5(a)} to ${t5(l)}`).join(", ")||"no hour",o=`Heat map of the usual week: ${V}. Usually busy on ${r1[H.weekday]}s: ${e(C[H.weekday],C7*M)}. In use today: ${e(H.hours,Number.MIN_VALUE)}.`,i=C.flat().includes(null)||H.hours.slice(0,L).includes(null);return J("heat-map",o,[t`<div class="y-axis">
        ${r1.map((p,d)=>t`<span class=${d===H.weekday?"today":""}
              >${p.slice(0,3)}</span
            >`)}
      </div>`,t`<div class="week">
        ${C.map((p,d)=>t`<div>${p.map((a,l)=>r(a,d,l))}</div>`)}
      </div>`,X(t2)],[C.flat().some(p=>p!==null)&&["scale",`Usually in use, up to ${$1(M)}`],["dot","In use today"],["now","Now"],i&&["unobserved","Not observed"]])}var i5=({title:V,state:C,about:H,picture:L,finding:M,actions:r})=>t`<article class="card">
    <header>
      <h3>${V}</h3>
      ${g1(C)}
      <p class="quiet">${H}</p>
    </header>
    ${L} ${S3(M)} ${A1(r)}
  </article>`;function N3({ready:V,learned_days:C,days_needed:H}){return V?`Learned from ${c(C,"day")}.`:`Still learning: ${C} of ${H} days.`}function W3(V,C=A){let{summary:H,last_seen:L,dormant:M,pattern_type:r}=V.rhythm;return i5({title:V.name,state:M?"dormant":r.replace("_recurring",""),about:`${H} Last on ${f(L)}.`,picture:F3(V),finding:V.finding,actions:C})}var _3=(V,C=A)=>i5({title:V.area===null?"Whole home":V.name,state:V.state,about:`${E2[V.reason??""]??""} ${N3(V)}`,picture:D3(V),finding:V.finding,actions:C}),I3=(V,C=A)=>i5({title:V.name,state:V.state,about:V.ready?V.summary:N3(V),picture:$3(V),finding:V.finding,actions:C});var V7=[["2","2 days"],["7","1 week"],["28","4 weeks"],["84","12 weeks"]],d2=class extends O{constructor(){super(...arguments);this.days="7";this.rooms=new h(this,"rooms",6,()=>({area:this.area}));this.appliances=new h(this,"appliances",6,()=>({area:this.area,text:this.text,days:Number(this.days)}))}render(){return t`<div class="sections">
      ${y("Rooms",this.roomCards(),t`<div class="fields">${this.areaField()}</div>`)}
      ${y("Appliances and climate",this.applianceCards(),t`<div class="fields" role="search">
          ${this.searchField("Fridge, humidity\u2026")}
          ${w("Show",this.days,V7,H=>this.days=H)}
        </div>`)}
    </div>`}roomCards(){let H=L=>_3(L,k1(this.shell,L.finding));return this.rooms.render("rooms",L=>t`<div class="grid">${N(L,M=>M.area,H)}</div>`,P(l2,this.area?"Nothing senses activity here":"No rooms yet","A room appears once its area has a motion, presence or door sensor, or a switch that people use."))}applianceCards(){let H=L=>I3(L,k1(this.shell,L.finding));return this.appliances.render("appliances",L=>t`<div class="grid">${N(L,M=>M.entity_id,H)}</div>`,P(m2,this.area||this.text?"No sensor matches":"No appliances yet","Power and room climate sensors are followed by default. Add other numeric sensors in the options."))}};m([v()],d2.prototype,"days",2),d2=m([s("home-rhythms-rooms")],d2);var L7=[["","Any"],["dormant","Dormant"],["daily","Daily"],["weekly","Weekly"],["monthly","Monthly"],["quarterly","Quarterly"],["annual","Annual"],["irregular_recurring","Irregular"]],M7=[["14","2 weeks"],["28","4 weeks"],["56","8 weeks"],["112","16 weeks"]],K1=class extends O{constructor(){super(...arguments);this.rhythm="";this.days="28";this.routines=new h(this,"routines",12,()=>({...this.rhythm==="dormant"?{dormant:!0}:{pattern_type:this.rhythm},area:this.area,text:this.text,days:Number(this.days)}))}render(){let H=M=>t`<div class="grid">
        ${N(M,r=>r.event,r=>W3(r,this.actions(r)))}
      </div>`,L=this.text||this.area||this.rhythm?P(Z2,"No routine matches","Try other words, or fewer filters."):P(p2,"No routines yet","Something becomes a routine once it has happened five times: after five days for a daily habit, and five weeks for a weekly one.");return t`<div class="stack">
      <h2 class="unseen">Routines</h2>
      <div class="fields" role="search">
        ${this.searchField("Bins, coffee, bedroom\u2026")}
        ${w("Rhythm",this.rhythm,L7,M=>this.rhythm=M)}
        ${this.areaField()} ${w("Show",this.days,M7,M=>this.days=M)}
      </div>
      ${this.routines.render("routines",H,L)}
    </div>`}actions(H){let{shell:L}=this,{name:M,event:r,rhythm:e,finding:o}=H,i=()=>L.open(new C1(this.proposal(H))),p=()=>L.open(new o1({event:r}));return[k("Watch this",M,i),e.draftable?k("Draft automation",M,p):A,k1(L,o)]}proposal({name:H,event:L,rhythm:M}){let r=M.usual_time&&["daily","weekly"].includes(M.pattern_type);return{name:H,kind:r?"by_time":"recurs",events:[L],weekdays:M.usual_weekdays,presence:M.goes_on_when_away?[]:this.shell.people}}};m([v()],K1.prototype,"rhythm",2),m([v()],K1.prototype,"days",2),K1=m([s("home-rhythms-routines")],K1);var o5=[{path:"now",name:"Now",icon:v2,tag:T1`home-rhythms-now`},{path:"patterns",name:"Patterns",icon:b1,tag:T1`home-rhythms-patterns`},{path:"routines",name:"Routines",icon:p2,tag:T1`home-rhythms-routines`},{path:"rooms",name:"Rooms",icon:l2,tag:T1`home-rhythms-rooms`},{path:"memory",name:"Memory",icon:w1,tag:T1`home-rhythms-memory`}],r7=3e3,H1=class extends R{constructor(){super();this.narrow=!1;this.stopped=!1;this.shell=new P2(this);new b2(this,H=>{if(H===null){this.stopping??=setTimeout(()=>this.stopped=!0,r7);return}clearTimeout(this.stopping),[this.overview,this.stopped,this.stopping]=[H,!1,void 0]})}willUpdate(H){K5(this.hass.config.time_zone,this.hass.locale.language),this.toggleAttribute("dark",this.hass.themes.darkMode);let L=H.get("route");L&&L.path!==this.route.path&&this.scrollIntoView()}render(){let H=o5.find(M=>this.route.path===`/${M.path}`)??o5[0],L=this.narrow||this.hass.dockedSidebar==="always_hidden";return F1`<header>
        ${L&&!this.hass.kioskMode?F1`<button
                class="round"
                aria-label="Sidebar"
                @click=${()=>w2(this,"hass-toggle-menu")}
              >
                ${Q(s5)}
              </button>`:A}
        <h1>Home Rhythms</h1>
        <nav aria-label="Home Rhythms">
          ${o5.map(M=>F1`<a href="${L5}/${M.path}" aria-current=${M===H?"page":"false"}
                >${Q(M.icon)}${M.name}</a
              >`)}
        </nav>
        <div class="end">
          <a class="button round" href=${D1} aria-label="Options" title="Options"
            >${Q(v5)}</a
          >
        </div>
      </header>
      <main>
        ${this.stopped?S("Home Rhythms is not running.","warning",F1`<a href=${D1}>See why</a>`):A}
        ${this.overview?F1`<${H.tag} .shell=${this.shell} .overview=${this.overview}></${H.tag}>`:A}
      </main>`}};H1.styles=[N1,M3],m([I({attribute:!1})],H1.prototype,"hass",2),m([I({attribute:!1})],H1.prototype,"route",2),m([I({type:Boolean,reflect:!0})],H1.prototype,"narrow",2),m([v()],H1.prototype,"overview",2),m([v()],H1.prototype,"stopped",2),H1=m([s("home-rhythms-panel")],H1);export{H1 as Panel};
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
lit-html/directives/repeat.js:
@lit/task/task.js:
lit-html/async-directive.js:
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

lit-html/static.js:
lit-html/directive-helpers.js:
lit-html/directives/ref.js:
  (**
   * @license
   * Copyright 2020 Google LLC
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
