/*! Built from frontend/ by `npm run build`. Includes Lit (BSD-3-Clause) and Material Design Icons (Apache-2.0). */
var o5=Object.defineProperty;var a5=Object.getOwnPropertyDescriptor;var A=(L,C,H)=>()=>{if(H)throw H[0];try{return L&&(C=L(L=0)),C}catch(V){throw H=[V],V}};var X1=(L,C,H,V)=>{for(var M=V>1?void 0:V?a5(C,H):C,r=L.length-1,e;r>=0;r--)(e=L[r])&&(M=(V?e(C,H,M):e(M))||M);return V&&M&&o5(C,H,M),M};var H1,V1,Z1,Y1,W,J1,S,C2,S1,u1=A(()=>{H1=globalThis,V1=H1.ShadowRoot&&(H1.ShadyCSS===void 0||H1.ShadyCSS.nativeShadow)&&"adoptedStyleSheets"in Document.prototype&&"replace"in CSSStyleSheet.prototype,Z1=Symbol(),Y1=new WeakMap,W=class{constructor(C,H,V){if(this._$cssResult$=!0,V!==Z1)throw Error("CSSResult is not constructable. Use `unsafeCSS` or `css` instead.");this.cssText=C,this.t=H}get styleSheet(){let C=this.o,H=this.t;if(V1&&C===void 0){let V=H!==void 0&&H.length===1;V&&(C=Y1.get(H)),C===void 0&&((this.o=C=new CSSStyleSheet).replaceSync(this.cssText),V&&Y1.set(H,C))}return C}toString(){return this.cssText}},J1=L=>new W(typeof L=="string"?L:L+"",void 0,Z1),S=(L,...C)=>{let H=L.length===1?L[0]:C.reduce((V,M,r)=>V+(e=>{if(e._$cssResult$===!0)return e.cssText;if(typeof e=="number")return e;throw Error("Value passed to 'css' function must be a 'css' function result: "+e+". Use 'unsafeCSS' to pass non-literal values, but take care to ensure page security.")})(M)+L[r+1],L[0]);return new W(H,L,Z1)},C2=(L,C)=>{if(V1)L.adoptedStyleSheets=C.map(H=>H instanceof CSSStyleSheet?H:H.styleSheet);else for(let H of C){let V=document.createElement("style"),M=H1.litNonce;M!==void 0&&V.setAttribute("nonce",M),V.textContent=H.cssText,L.appendChild(V)}},S1=V1?L=>L:L=>L instanceof CSSStyleSheet?(C=>{let H="";for(let V of C.cssRules)H+=V.cssText;return J1(H)})(L):L});var d5,p5,m5,x5,v5,n5,L1,H2,l5,Z5,$,I,y,V2,u,w=A(()=>{u1();u1();({is:d5,defineProperty:p5,getOwnPropertyDescriptor:m5,getOwnPropertyNames:x5,getOwnPropertySymbols:v5,getPrototypeOf:n5}=Object),L1=globalThis,H2=L1.trustedTypes,l5=H2?H2.emptyScript:"",Z5=L1.reactiveElementPolyfillSupport,$=(L,C)=>L,I={toAttribute(L,C){switch(C){case Boolean:L=L?l5:null;break;case Object:case Array:L=L==null?L:JSON.stringify(L)}return L},fromAttribute(L,C){let H=L;switch(C){case Boolean:H=L!==null;break;case Number:H=L===null?null:Number(L);break;case Object:case Array:try{H=JSON.parse(L)}catch{H=null}}return H}},y=(L,C)=>!d5(L,C),V2={attribute:!0,type:String,converter:I,reflect:!1,useDefault:!1,hasChanged:y};Symbol.metadata??=Symbol("metadata"),L1.litPropertyMetadata??=new WeakMap;u=class extends HTMLElement{static addInitializer(C){this._$Ei(),(this.l??=[]).push(C)}static get observedAttributes(){return this.finalize(),this._$Eh&&[...this._$Eh.keys()]}static createProperty(C,H=V2){if(H.state&&(H.attribute=!1),this._$Ei(),this.prototype.hasOwnProperty(C)&&((H=Object.create(H)).wrapped=!0),this.elementProperties.set(C,H),!H.noAccessor){let V=Symbol(),M=this.getPropertyDescriptor(C,V,H);M!==void 0&&p5(this.prototype,C,M)}}static getPropertyDescriptor(C,H,V){let{get:M,set:r}=m5(this.prototype,C)??{get(){return this[H]},set(e){this[H]=e}};return{get:M,set(e){let o=M?.call(this);r?.call(this,e),this.requestUpdate(C,o,V)},configurable:!0,enumerable:!0}}static getPropertyOptions(C){return this.elementProperties.get(C)??V2}static _$Ei(){if(this.hasOwnProperty($("elementProperties")))return;let C=n5(this);C.finalize(),C.l!==void 0&&(this.l=[...C.l]),this.elementProperties=new Map(C.elementProperties)}static finalize(){if(this.hasOwnProperty($("finalized")))return;if(this.finalized=!0,this._$Ei(),this.hasOwnProperty($("properties"))){let H=this.properties,V=[...x5(H),...v5(H)];for(let M of V)this.createProperty(M,H[M])}let C=this[Symbol.metadata];if(C!==null){let H=litPropertyMetadata.get(C);if(H!==void 0)for(let[V,M]of H)this.elementProperties.set(V,M)}this._$Eh=new Map;for(let[H,V]of this.elementProperties){let M=this._$Eu(H,V);M!==void 0&&this._$Eh.set(M,H)}this.elementStyles=this.finalizeStyles(this.styles)}static finalizeStyles(C){let H=[];if(Array.isArray(C)){let V=new Set(C.flat(1/0).reverse());for(let M of V)H.unshift(S1(M))}else C!==void 0&&H.push(S1(C));return H}static _$Eu(C,H){let V=H.attribute;return V===!1?void 0:typeof V=="string"?V:typeof C=="string"?C.toLowerCase():void 0}constructor(){super(),this._$Ep=void 0,this.isUpdatePending=!1,this.hasUpdated=!1,this._$Em=null,this._$Ev()}_$Ev(){this._$ES=new Promise(C=>this.enableUpdating=C),this._$AL=new Map,this._$E_(),this.requestUpdate(),this.constructor.l?.forEach(C=>C(this))}addController(C){(this._$EO??=new Set).add(C),this.renderRoot!==void 0&&this.isConnected&&C.hostConnected?.()}removeController(C){this._$EO?.delete(C)}_$E_(){let C=new Map,H=this.constructor.elementProperties;for(let V of H.keys())this.hasOwnProperty(V)&&(C.set(V,this[V]),delete this[V]);C.size>0&&(this._$Ep=C)}createRenderRoot(){let C=this.shadowRoot??this.attachShadow(this.constructor.shadowRootOptions);return C2(C,this.constructor.elementStyles),C}connectedCallback(){this.renderRoot??=this.createRenderRoot(),this.enableUpdating(!0),this._$EO?.forEach(C=>C.hostConnected?.())}enableUpdating(C){}disconnectedCallback(){this._$EO?.forEach(C=>C.hostDisconnected?.())}attributeChangedCallback(C,H,V){this._$AK(C,V)}_$ET(C,H){let V=this.constructor.elementProperties.get(C),M=this.constructor._$Eu(C,V);if(M!==void 0&&V.reflect===!0){let r=(V.converter?.toAttribute!==void 0?V.converter:I).toAttribute(H,V.type);this._$Em=C,r==null?this.removeAttribute(M):this.setAttribute(M,r),this._$Em=null}}_$AK(C,H){let V=this.constructor,M=V._$Eh.get(C);if(M!==void 0&&this._$Em!==M){let r=V.getPropertyOptions(M),e=typeof r.converter=="function"?{fromAttribute:r.converter}:r.converter?.fromAttribute!==void 0?r.converter:I;this._$Em=M;let o=e.fromAttribute(H,r.type);this[M]=o??this._$Ej?.get(M)??o,this._$Em=null}}requestUpdate(C,H,V,M=!1,r){if(C!==void 0){let e=this.constructor;if(M===!1&&(r=this[C]),V??=e.getPropertyOptions(C),!((V.hasChanged??y)(r,H)||V.useDefault&&V.reflect&&r===this._$Ej?.get(C)&&!this.hasAttribute(e._$Eu(C,V))))return;this.C(C,H,V)}this.isUpdatePending===!1&&(this._$ES=this._$EP())}C(C,H,{useDefault:V,reflect:M,wrapped:r},e){V&&!(this._$Ej??=new Map).has(C)&&(this._$Ej.set(C,e??H??this[C]),r!==!0||e!==void 0)||(this._$AL.has(C)||(this.hasUpdated||V||(H=void 0),this._$AL.set(C,H)),M===!0&&this._$Em!==C&&(this._$Eq??=new Set).add(C))}async _$EP(){this.isUpdatePending=!0;try{await this._$ES}catch(H){Promise.reject(H)}let C=this.scheduleUpdate();return C!=null&&await C,!this.isUpdatePending}scheduleUpdate(){return this.performUpdate()}performUpdate(){if(!this.isUpdatePending)return;if(!this.hasUpdated){if(this.renderRoot??=this.createRenderRoot(),this._$Ep){for(let[M,r]of this._$Ep)this[M]=r;this._$Ep=void 0}let V=this.constructor.elementProperties;if(V.size>0)for(let[M,r]of V){let{wrapped:e}=r,o=this[M];e!==!0||this._$AL.has(M)||o===void 0||this.C(M,void 0,r,o)}}let C=!1,H=this._$AL;try{C=this.shouldUpdate(H),C?(this.willUpdate(H),this._$EO?.forEach(V=>V.hostUpdate?.()),this.update(H)):this._$EM()}catch(V){throw C=!1,this._$EM(),V}C&&this._$AE(H)}willUpdate(C){}_$AE(C){this._$EO?.forEach(H=>H.hostUpdated?.()),this.hasUpdated||(this.hasUpdated=!0,this.firstUpdated(C)),this.updated(C)}_$EM(){this._$AL=new Map,this.isUpdatePending=!1}get updateComplete(){return this.getUpdateComplete()}getUpdateComplete(){return this._$ES}shouldUpdate(C){return!0}update(C){this._$Eq&&=this._$Eq.forEach(H=>this._$ET(H,this[H])),this._$EM()}updated(C){}firstUpdated(C){}};u.elementStyles=[],u.shadowRootOptions={mode:"open"},u[$("elementProperties")]=new Map,u[$("finalized")]=new Map,Z5?.({ReactiveElement:u}),(L1.reactiveElementVersions??=[]).push("2.1.2")});var s1,L2,U,M2,r2=A(()=>{w();s1={INITIAL:0,PENDING:1,COMPLETE:2,ERROR:3},L2=Symbol(),U=class{get taskComplete(){return this.t||(this.i===1?this.t=new Promise(((C,H)=>{this.o=C,this.h=H})):this.i===3?this.t=Promise.reject(this.l):this.t=Promise.resolve(this.u)),this.t}constructor(C,H,V){this.p=0,this.i=0,(this._=C).addController(this);let M=typeof H=="object"?H:{task:H,args:V};this.v=M.task,this.j=M.args,this.m=M.argsEqual??M2,this.k=M.onComplete,this.A=M.onError,this.autoRun=M.autoRun??!0,"initialValue"in M&&(this.u=M.initialValue,this.i=2,this.O=this.T?.())}hostUpdate(){this.autoRun===!0&&this.S()}hostUpdated(){this.autoRun==="afterUpdate"&&this.S()}T(){if(this.j===void 0)return;let C=this.j();if(!Array.isArray(C))throw Error("The args function must return an array");return C}async S(){let C=this.T(),H=this.O;this.O=C,C===H||C===void 0||H!==void 0&&this.m(H,C)||await this.run(C)}async run(C){let H,V;C??=this.T(),this.O=C,this.i===1?this.q?.abort():(this.t=void 0,this.o=void 0,this.h=void 0),this.i=1,this.autoRun==="afterUpdate"?queueMicrotask((()=>this._.requestUpdate())):this._.requestUpdate();let M=++this.p;this.q=new AbortController;let r=!1;try{H=await this.v(C,{signal:this.q.signal})}catch(e){r=!0,V=e}if(this.p===M){if(H===L2)this.i=0;else{if(r===!1){try{this.k?.(H)}catch{}this.i=2,this.o?.(H)}else{try{this.A?.(V)}catch{}this.i=3,this.h?.(V)}this.u=H,this.l=V}this._.requestUpdate()}}abort(C){this.i===1&&this.q?.abort(C)}get value(){return this.u}get error(){return this.l}get status(){return this.i}render(C){switch(this.i){case 0:return C.initial?.();case 1:return C.pending?.();case 2:return C.complete?.(this.value);case 3:return C.error?.(this.error);default:throw Error("Unexpected status: "+this.i)}}},M2=(L,C)=>L===C||L.length===C.length&&L.every(((H,V)=>!y(H,C[V])))});var e2=A(()=>{r2()});function l2(L,C){if(!y1(L)||!L.hasOwnProperty("raw"))throw Error("invalid template strings array");return i2!==void 0?i2.createHTML(C):C}function P(L,C,H=L,V){if(C===l)return C;let M=V!==void 0?H._$Co?.[V]:H._$Cl,r=_(C)?void 0:C._$litDirective$;return M?.constructor!==r&&(M?._$AO?.(!1),r===void 0?M=void 0:(M=new r(L),M._$AT(L,H,V)),V!==void 0?(H._$Co??=[])[V]=M:H._$Cl=M),M!==void 0&&(C=P(L,M._$AS(L,C.values),M,V)),C}var B1,t2,M1,i2,m2,s,x2,S5,k,Q,_,y1,u5,c1,G,A2,o2,g,a2,d2,v2,w1,m,n2,H3,l,p,p2,f,s5,z,O1,K,b,h1,g1,f1,k1,c5,Z2,T=A(()=>{B1=globalThis,t2=L=>L,M1=B1.trustedTypes,i2=M1?M1.createPolicy("lit-html",{createHTML:L=>L}):void 0,m2="$lit$",s=`lit$${Math.random().toFixed(9).slice(2)}$`,x2="?"+s,S5=`<${x2}>`,k=document,Q=()=>k.createComment(""),_=L=>L===null||typeof L!="object"&&typeof L!="function",y1=Array.isArray,u5=L=>y1(L)||typeof L?.[Symbol.iterator]=="function",c1=`[ 	
\f\r]`,G=/<(?:(!--|\/[^a-zA-Z])|(\/?[a-zA-Z][^>\s]*)|(\/?$))/g,A2=/-->/g,o2=/>/g,g=RegExp(`>|${c1}(?:([^\\s"'>=/]+)(${c1}*=${c1}*(?:[^ 	
\f\r"'\`<>=]|("|')|))|$)`,"g"),a2=/'/g,d2=/"/g,v2=/^(?:script|style|textarea|title)$/i,w1=L=>(C,...H)=>({_$litType$:L,strings:C,values:H}),m=w1(1),n2=w1(2),H3=w1(3),l=Symbol.for("lit-noChange"),p=Symbol.for("lit-nothing"),p2=new WeakMap,f=k.createTreeWalker(k,129);s5=(L,C)=>{let H=L.length-1,V=[],M,r=C===2?"<svg>":C===3?"<math>":"",e=G;for(let o=0;o<H;o++){let i=L[o],a,d,t=-1,x=0;for(;x<i.length&&(e.lastIndex=x,d=e.exec(i),d!==null);)x=e.lastIndex,e===G?d[1]==="!--"?e=A2:d[1]!==void 0?e=o2:d[2]!==void 0?(v2.test(d[2])&&(M=RegExp("</"+d[2],"g")),e=g):d[3]!==void 0&&(e=g):e===g?d[0]===">"?(e=M??G,t=-1):d[1]===void 0?t=-2:(t=e.lastIndex-d[2].length,a=d[1],e=d[3]===void 0?g:d[3]==='"'?d2:a2):e===d2||e===a2?e=g:e===A2||e===o2?e=G:(e=g,M=void 0);let v=e===g&&L[o+1].startsWith("/>")?" ":"";r+=e===G?i+S5:t>=0?(V.push(a),i.slice(0,t)+m2+i.slice(t)+s+v):i+s+(t===-2?o:v)}return[l2(L,r+(L[H]||"<?>")+(C===2?"</svg>":C===3?"</math>":"")),V]},z=class L{constructor({strings:C,_$litType$:H},V){let M;this.parts=[];let r=0,e=0,o=C.length-1,i=this.parts,[a,d]=s5(C,H);if(this.el=L.createElement(a,V),f.currentNode=this.el.content,H===2||H===3){let t=this.el.content.firstChild;t.replaceWith(...t.childNodes)}for(;(M=f.nextNode())!==null&&i.length<o;){if(M.nodeType===1){if(M.hasAttributes())for(let t of M.getAttributeNames())if(t.endsWith(m2)){let x=d[e++],v=M.getAttribute(t).split(s),h=/([.?@])?(.*)/.exec(x);i.push({type:1,index:r,name:h[2],strings:v,ctor:h[1]==="."?h1:h[1]==="?"?g1:h[1]==="@"?f1:b}),M.removeAttribute(t)}else t.startsWith(s)&&(i.push({type:6,index:r}),M.removeAttribute(t));if(v2.test(M.tagName)){let t=M.textContent.split(s),x=t.length-1;if(x>0){M.textContent=M1?M1.emptyScript:"";for(let v=0;v<x;v++)M.append(t[v],Q()),f.nextNode(),i.push({type:2,index:++r});M.append(t[x],Q())}}}else if(M.nodeType===8)if(M.data===x2)i.push({type:2,index:r});else{let t=-1;for(;(t=M.data.indexOf(s,t+1))!==-1;)i.push({type:7,index:r}),t+=s.length-1}r++}}static createElement(C,H){let V=k.createElement("template");return V.innerHTML=C,V}};O1=class{constructor(C,H){this._$AV=[],this._$AN=void 0,this._$AD=C,this._$AM=H}get parentNode(){return this._$AM.parentNode}get _$AU(){return this._$AM._$AU}u(C){let{el:{content:H},parts:V}=this._$AD,M=(C?.creationScope??k).importNode(H,!0);f.currentNode=M;let r=f.nextNode(),e=0,o=0,i=V[0];for(;i!==void 0;){if(e===i.index){let a;i.type===2?a=new K(r,r.nextSibling,this,C):i.type===1?a=new i.ctor(r,i.name,i.strings,this,C):i.type===6&&(a=new k1(r,this,C)),this._$AV.push(a),i=V[++o]}e!==i?.index&&(r=f.nextNode(),e++)}return f.currentNode=k,M}p(C){let H=0;for(let V of this._$AV)V!==void 0&&(V.strings!==void 0?(V._$AI(C,V,H),H+=V.strings.length-2):V._$AI(C[H])),H++}},K=class L{get _$AU(){return this._$AM?._$AU??this._$Cv}constructor(C,H,V,M){this.type=2,this._$AH=p,this._$AN=void 0,this._$AA=C,this._$AB=H,this._$AM=V,this.options=M,this._$Cv=M?.isConnected??!0}get parentNode(){let C=this._$AA.parentNode,H=this._$AM;return H!==void 0&&C?.nodeType===11&&(C=H.parentNode),C}get startNode(){return this._$AA}get endNode(){return this._$AB}_$AI(C,H=this){C=P(this,C,H),_(C)?C===p||C==null||C===""?(this._$AH!==p&&this._$AR(),this._$AH=p):C!==this._$AH&&C!==l&&this._(C):C._$litType$!==void 0?this.$(C):C.nodeType!==void 0?this.T(C):u5(C)?this.k(C):this._(C)}O(C){return this._$AA.parentNode.insertBefore(C,this._$AB)}T(C){this._$AH!==C&&(this._$AR(),this._$AH=this.O(C))}_(C){this._$AH!==p&&_(this._$AH)?this._$AA.nextSibling.data=C:this.T(k.createTextNode(C)),this._$AH=C}$(C){let{values:H,_$litType$:V}=C,M=typeof V=="number"?this._$AC(C):(V.el===void 0&&(V.el=z.createElement(l2(V.h,V.h[0]),this.options)),V);if(this._$AH?._$AD===M)this._$AH.p(H);else{let r=new O1(M,this),e=r.u(this.options);r.p(H),this.T(e),this._$AH=r}}_$AC(C){let H=p2.get(C.strings);return H===void 0&&p2.set(C.strings,H=new z(C)),H}k(C){y1(this._$AH)||(this._$AH=[],this._$AR());let H=this._$AH,V,M=0;for(let r of C)M===H.length?H.push(V=new L(this.O(Q()),this.O(Q()),this,this.options)):V=H[M],V._$AI(r),M++;M<H.length&&(this._$AR(V&&V._$AB.nextSibling,M),H.length=M)}_$AR(C=this._$AA.nextSibling,H){for(this._$AP?.(!1,!0,H);C!==this._$AB;){let V=t2(C).nextSibling;t2(C).remove(),C=V}}setConnected(C){this._$AM===void 0&&(this._$Cv=C,this._$AP?.(C))}},b=class{get tagName(){return this.element.tagName}get _$AU(){return this._$AM._$AU}constructor(C,H,V,M,r){this.type=1,this._$AH=p,this._$AN=void 0,this.element=C,this.name=H,this._$AM=M,this.options=r,V.length>2||V[0]!==""||V[1]!==""?(this._$AH=Array(V.length-1).fill(new String),this.strings=V):this._$AH=p}_$AI(C,H=this,V,M){let r=this.strings,e=!1;if(r===void 0)C=P(this,C,H,0),e=!_(C)||C!==this._$AH&&C!==l,e&&(this._$AH=C);else{let o=C,i,a;for(C=r[0],i=0;i<r.length-1;i++)a=P(this,o[V+i],H,i),a===l&&(a=this._$AH[i]),e||=!_(a)||a!==this._$AH[i],a===p?C=p:C!==p&&(C+=(a??"")+r[i+1]),this._$AH[i]=a}e&&!M&&this.j(C)}j(C){C===p?this.element.removeAttribute(this.name):this.element.setAttribute(this.name,C??"")}},h1=class extends b{constructor(){super(...arguments),this.type=3}j(C){this.element[this.name]=C===p?void 0:C}},g1=class extends b{constructor(){super(...arguments),this.type=4}j(C){this.element.toggleAttribute(this.name,!!C&&C!==p)}},f1=class extends b{constructor(C,H,V,M,r){super(C,H,V,M,r),this.type=5}_$AI(C,H=this){if((C=P(this,C,H,0)??p)===l)return;let V=this._$AH,M=C===p&&V!==p||C.capture!==V.capture||C.once!==V.once||C.passive!==V.passive,r=C!==p&&(V===p||M);M&&this.element.removeEventListener(this.name,this,V),r&&this.element.addEventListener(this.name,this,C),this._$AH=C}handleEvent(C){typeof this._$AH=="function"?this._$AH.call(this.options?.host??this.element,C):this._$AH.handleEvent(C)}},k1=class{constructor(C,H,V){this.element=C,this.type=6,this._$AN=void 0,this._$AM=H,this.options=V}get _$AU(){return this._$AM._$AU}_$AI(C){P(this,C)}},c5=B1.litHtmlPolyfillSupport;c5?.(z,K),(B1.litHtmlVersions??=[]).push("3.3.3");Z2=(L,C,H)=>{let V=H?.renderBefore??C,M=V._$litPart$;if(M===void 0){let r=H?.renderBefore??null;V._$litPart$=M=new K(C.insertBefore(Q(),r),r,void 0,H??{})}return M._$AI(L),M}});var P1,c,O5,S2=A(()=>{w();w();T();T();P1=globalThis,c=class extends u{constructor(){super(...arguments),this.renderOptions={host:this},this._$Do=void 0}createRenderRoot(){let C=super.createRenderRoot();return this.renderOptions.renderBefore??=C.firstChild,C}update(C){let H=this.render();this.hasUpdated||(this.renderOptions.isConnected=this.isConnected),super.update(C),this._$Do=Z2(H,this.renderRoot,this.renderOptions)}connectedCallback(){super.connectedCallback(),this._$Do?.setConnected(!0)}disconnectedCallback(){super.disconnectedCallback(),this._$Do?.setConnected(!1)}render(){return l}};c._$litElement$=!0,c.finalized=!0,P1.litElementHydrateSupport?.({LitElement:c});O5=P1.litElementPolyfillSupport;O5?.({LitElement:c});(P1.litElementVersions??=[]).push("4.2.2")});var u2=A(()=>{});var n=A(()=>{w();T();S2();u2()});var s2=A(()=>{});function c2(L){return(C,H)=>typeof H=="object"?g5(L,C,H):((V,M,r)=>{let e=M.hasOwnProperty(r);return M.constructor.createProperty(r,V),e?Object.getOwnPropertyDescriptor(M,r):void 0})(L,C,H)}var h5,g5,b1=A(()=>{w();h5={attribute:!0,type:String,converter:I,reflect:!1,hasChanged:y},g5=(L=h5,C,H)=>{let{kind:V,metadata:M}=H,r=globalThis.litPropertyMetadata.get(M);if(r===void 0&&globalThis.litPropertyMetadata.set(M,r=new Map),V==="setter"&&((L=Object.create(L)).wrapped=!0),r.set(H.name,L),V==="accessor"){let{name:e}=H;return{set(o){let i=C.get.call(this);C.set.call(this,o),this.requestUpdate(e,i,L,!0,o)},init(o){return o!==void 0&&this.C(e,void 0,L,o),o}}}if(V==="setter"){let{name:e}=H;return function(o){let i=this[e];C.call(this,o),this.requestUpdate(e,i,L,!0,o)}}throw Error("Unsupported decorator location: "+V)}});function O2(L){return c2({...L,state:!0,attribute:!1})}var h2=A(()=>{b1();});var g2=A(()=>{});var F=A(()=>{});var f2=A(()=>{F();});var k2=A(()=>{F();});var B2=A(()=>{F();});var y2=A(()=>{F();});var w2=A(()=>{F();});var P2=A(()=>{s2();b1();h2();g2();f2();k2();B2();y2();w2()});function b2(L){let{code:C,message:H}=Object(L);return C==="unauthorized"?"You don't have permission to see this.":typeof H=="string"?H.replace(/^Validation error: /,"").replace(/^[a-z]+ /,V=>V.charAt(0).toUpperCase()+V.slice(1)):"Home Assistant can't be reached."}var T2=A(()=>{"use strict"});function R2(L,C){F2=L,F1=C.startsWith("en-")?C:"en-GB"}function f5(L,C){let H=JSON.stringify([L,C]);return T1.has(H)||T1.set(H,new Intl.DateTimeFormat(L,C)),T1.get(H)}function D2(L,C,H=F1){let V=typeof L=="string"&&L.length===10?"UTC":F2;return f5(H,{...C,timeZone:V}).format(new Date(L))}function R(L){let C=(Math.round(L/60)+1440)%1440;return[Math.floor(C/60),C%60].map(H=>`${H}`.padStart(2,"0")).join(":")}function R1(L){let C=Math.abs(L)<100?{maximumSignificantDigits:3}:{};return(Math.abs(L)<100?L:Math.round(L)).toLocaleString(F1,C)}function B(L,C,H=`${C}s`){return`${R1(L)} ${L===1?C:H}`}function A1(L){return L.charAt(0).toUpperCase()+L.slice(1).replaceAll("_"," ")}var q,F2,F1,T1,e1,t1,i1,Z=A(()=>{"use strict";q=["Monday","Tuesday","Wednesday","Thursday","Friday","Saturday","Sunday"],F2="UTC",F1="en-GB";T1=new Map;e1=L=>D2(L,{day:"numeric",month:"short"}),t1=L=>`${D2(L,{weekday:"short"})} ${e1(L)}`;i1=L=>`${Math.round(L*100)}%`});var o1,a1,D,D1=A(()=>{o1={ATTRIBUTE:1,CHILD:2,PROPERTY:3,BOOLEAN_ATTRIBUTE:4,EVENT:5,ELEMENT:6},a1=L=>(...C)=>({_$litDirective$:L,values:C}),D=class{constructor(C){}get _$AU(){return this._$AM._$AU}_$AT(C,H,V){this._$Ct=C,this._$AM=H,this._$Ci=V}_$AS(C,H){return this.update(C,H)}update(C,H){return this.render(...H)}}});var E2,k5,O,N2=A(()=>{T();D1();E2="important",k5=" !"+E2,O=a1(class extends D{constructor(L){if(super(L),L.type!==o1.ATTRIBUTE||L.name!=="style"||L.strings?.length>2)throw Error("The `styleMap` directive must be used in the `style` attribute and must be the only part in the attribute.")}render(L){return Object.keys(L).reduce((C,H)=>{let V=L[H];return V==null?C:C+`${H=H.includes("-")?H:H.replace(/(?:^(webkit|moz|ms|o)|)(?=[A-Z])/g,"-$&").toLowerCase()}:${V};`},"")}update(L,[C]){let{style:H}=L.element;if(this.ft===void 0)return this.ft=new Set(Object.keys(C)),this.render(C);for(let V of this.ft)C[V]==null&&(this.ft.delete(V),V.includes("-")?H.removeProperty(V):H[V]=null);for(let V in C){let M=C[V];if(M!=null){this.ft.add(V);let r=typeof M=="string"&&M.endsWith(k5);V.includes("-")||r?H.setProperty(V,r?M.slice(0,-11):M,r?E2:""):H[V]=M}}return l}})});var d1=A(()=>{N2()});function Y(L,C,H,V){let M=V.filter(r=>r!==!1);return m`<figure class=${L} role="img" aria-label=${C}>
    <div class="frame">${H}</div>
    ${M.length?m`<div class="legend">
            ${M.map(([r,e])=>m`<span><i class=${r}></i>${e}</span>`)}
          </div>`:p}
  </figure>`}function m1(L,C){let H=[];for(let V=0;V<L;V++){if(!C(V))continue;let M=H.at(-1);M?.[1]===V?M[1]++:H.push([V,V+1])}return H}var E1,E,N1,j,X,W1,p1,$1,J=A(()=>{"use strict";n();d1();Z();E1=L=>Math.min(1,Math.max(0,L)),E=L=>`${(100*L).toFixed(2)}%`,N1=(L,C)=>O({left:E(E1(L)),width:E(E1(C)-E1(L))}),j=[0,3,6,9,12,15,18,21,24].map(L=>({at:L/24,text:L===24?"24:00":R(L*3600),minor:L%6>0})),X=L=>m`<div class="x-axis">
    ${L.map(({at:C,text:H,minor:V})=>{let M=C<.02?"first":C>.98?"last":"";return m`<span class="${M} ${V?"minor":""}" style=${O({left:E(C)})}
        >${H}</span
      >`})}
  </div>`,W1=L=>m`<svg viewBox="0 0 1 1" preserveAspectRatio="none">${L}</svg>`,p1=(L,C)=>n2`<path class=${L} d=${C.join("")} />`,$1=(L,C)=>p1("rule",[...L.map(H=>`M${H} 0V1`),...C.map(H=>`M0 ${H}H1`)])});function I1({name:L,usual:C,days:H}){let V=Math.floor(B5/H.length),M=Math.min(Math.max(V,W2.least),W2.most),r=H.map(t=>m`<span
        >${M>=y5||t.weekday===0?t1(t.date):""}</span
      >`),e=H.map(t=>m`<div class="lane ${t.weekday?"":"monday"}" title=${$2(t)}>
        ${x1("usual",P5(C,t.weekday))}${x1("away",t.away)}
        ${x1("excluded",t.excluded)}${x1("unobserved",t.unobserved)}
      </div>`),o=H.flatMap((t,x)=>t.events.map(v=>`M${v/86400} ${(x+.1)/H.length}v${.8/H.length}`)),i=j.filter(t=>!t.minor).map(t=>t.at),a=O({"--lane":`${M}px`}),d=t=>H.some(x=>x[t].length);return Y("actogram",b5(L,H),[m`<div class="y-axis" style=${a}>${r}</div>`,m`<div class="lanes" style=${a}>
        ${e}${W1([$1(i,[0,1]),p1("marks",o)])}
      </div>`,X(j)],[["tick","Happened"],C.length>0&&["usual","Usual window"],d("unobserved")&&["unobserved","Not observed"],d("away")&&["away","Away"],d("excluded")&&["excluded","Excluded"]])}function P5(L,C){return[-1,0,1].flatMap(H=>L.filter(V=>V.weekdays.includes((C+H+7)%7)).map(({from:V,to:M})=>[V+H*86400,M+H*86400]).filter(([V,M])=>M>0&&V<86400))}function $2({date:L,count:C,events:H,unobserved:V}){let r=C>0&&C<=w5?H.map(R).join(", "):B(C,"time");return`${t1(L)}: ${r}${V.length?" (not observed throughout)":""}`}function b5(L,C){let H=C.filter(M=>M.count),V=H.at(-1);return`Actogram since ${e1(C[0].date)}. ${L} on ${H.length} of ${C.length} days. ${B(C.filter(M=>M.unobserved.length).length,"day")} with time not observed.`+(V?` Latest: ${$2(V)}.`:"")}var B5,W2,y5,w5,x1,U1=A(()=>{"use strict";n();d1();Z();J();B5=224,W2={least:4,most:16},y5=14,w5=6;x1=(L,C)=>C.map(([H,V])=>m`<i class=${L} style=${N1(H/86400,V/86400)}></i>`)});var I2=A(()=>{"use strict";n();Z();J()});var U2,G2=A(()=>{T();D1();U2=a1(class extends D{constructor(L){if(super(L),L.type!==o1.ATTRIBUTE||L.name!=="class"||L.strings?.length>2)throw Error("`classMap()` can only be used in the `class` attribute and must be the only part in the attribute.")}render(L){return" "+Object.keys(L).filter(C=>L[C]).join(" ")+" "}update(L,[C]){if(this.st===void 0){this.st=new Set,L.strings!==void 0&&(this.nt=new Set(L.strings.join(" ").split(/\s/).filter(V=>V!=="")));for(let V in C)C[V]&&!this.nt?.has(V)&&this.st.add(V);return this.render(C)}let H=L.element.classList;for(let V of this.st)V in C||(H.remove(V),this.st.delete(V));for(let V in C){let M=!!C[V];M===this.st.has(V)||this.nt?.has(V)||(M?(H.add(V),this.st.add(V)):(H.remove(V),this.st.delete(V)))}return l}})});var Q2=A(()=>{G2()});function Q1({name:L,usual:C,today:H,hour:V}){let M=Math.max(.1,...C.flat().map(a=>a??0)),r=(a,d,t)=>{let x=d===H.weekday&&t<=V,v=x?H.hours[t]:void 0,h=v===null&&t<V,A5=[`${q[d]} ${G1(t)}`,a===null?"never observed":`usually in use ${i1(a)} of the time`,...h?["not observed today"]:v==null?[]:[`today ${i1(v)}`]],j1=v&&E(F5*Math.sqrt(Math.min(1,v/M)));return m`<div
      class=${U2({cell:!0,unobserved:h||a===null&&v==null,now:x&&t===V})}
      style=${O({"--share":E((a??0)/M)})}
      title=${A5.join(", ")}
    >
      ${j1?m`<i style=${O({width:j1})}></i>`:p}
    </div>`},e=(a,d)=>m1(24,t=>(a[t]??0)>=d).map(([t,x])=>`${G1(t)} to ${G1(x)}`).join(", ")||"no hour",o=`Heat map of the usual week: ${L}. Usually busy on ${q[H.weekday]}s: ${e(C[H.weekday],T5*M)}. In use today: ${e(H.hours,Number.MIN_VALUE)}.`,i=C.flat().includes(null)||H.hours.slice(0,V).includes(null);return Y("heat-map",o,[m`<div class="y-axis">
        ${q.map((a,d)=>m`<span class=${d===H.weekday?"today":""}
              >${a.slice(0,3)}</span
            >`)}
      </div>`,m`<div class="week">
        ${C.map((a,d)=>m`<div>${a.map((t,x)=>r(t,d,x))}</div>`)}
      </div>`,X(j)],[C.flat().some(a=>a!==null)&&["scale",`Usually in use, up to ${i1(M)}`],["dot","In use today"],["now","Now"],i&&["unobserved","Not observed"]])}var T5,F5,G1,_1=A(()=>{"use strict";n();Q2();d1();Z();J();T5=.5,F5=.7,G1=L=>R(L*3600)});var _2,z2,K2=A(()=>{_2="M11,15H13V17H11V15M11,7H13V13H11V7M12,2C6.47,2 2,6.5 2,12A10,10 0 0,0 12,22A10,10 0 0,0 22,12A10,10 0 0,0 12,2M12,20A8,8 0 0,1 4,12A8,8 0 0,1 12,4A8,8 0 0,1 20,12A8,8 0 0,1 12,20Z",z2="M11,9H13V7H11M12,20C7.59,20 4,16.41 4,12C4,7.59 7.59,4 12,4C16.41,4 20,7.59 20,12C20,16.41 16.41,20 12,20M12,2A10,10 0 0,0 2,12A10,10 0 0,0 12,22A10,10 0 0,0 22,12A10,10 0 0,0 12,2M11,17H13V11H11V17Z"});function q2(L,C="info",H=p){return m`<div class="notice ${C}" role=${C==="bad"?"alert":p}>
    ${R5(C!=="bad"&&C!=="warning"?z2:_2)}
    <span class="text">${L}</span>${H}
  </div>`}var R5,C1=A(()=>{"use strict";K2();n();R5=L=>m`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${L} /></svg>`});var z1=A(()=>{"use strict";Z();J();C1()});var j2=A(()=>{"use strict";n();Z();C1();z1()});function X2({ready:L,learned_days:C,days_needed:H}){return L?`Learned from ${B(C,"day")}.`:`Still learning: ${C} of ${H} days.`}var Y2=A(()=>{"use strict";n();Z();U1();I2();_1();C1();j2();z1()});var J2,C5=A(()=>{"use strict";n();J2=S`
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
`});var H5,V5=A(()=>{"use strict";n();H5=S`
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
`});var L5,M5=A(()=>{"use strict";n();L5=S`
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
`});function r5({picture:L="heat_map",days:C=n1}){if(L!=="heat_map"&&L!=="actogram")throw new Error("picture must be heat_map or actogram");if(!Number.isInteger(C)||C<1||C>K1)throw new Error(`days must be a whole number from 1 to ${K1}`)}var n1,K1,W5,$5,I5,v1,e5,t5=A(()=>{"use strict";Z();n1=28,K1=120,W5=["on","off","opened","closed","locked","unlocked","arrived","left","started","finished","playing","stopped","occupied","vacated"],$5={picture:"Picture",title:"Title",area:"Area",entity:"Entity",event:"Event",days:"Days"},I5={area:"Leave empty for the whole home.",event:"Leave empty for the entity's routine."};v1={field:"picture",value:"actogram"},e5={schema:[{name:"picture",required:!0,default:"heat_map",selector:{select:{mode:"list",options:[{value:"heat_map",label:"An area's heat map"},{value:"actogram",label:"A routine's actogram"}]}}},{name:"area",visible:{...v1,operator:"not_eq"},selector:{area:{}}},{name:"entity",visible:v1,selector:{entity:{}}},{name:"event",visible:v1,selector:{select:{mode:"dropdown",custom_value:!0,options:W5.map(L=>({value:L,label:A1(L)}))}}},{name:"days",visible:v1,default:n1,selector:{number:{min:1,max:K1,mode:"box"}}},{name:"title",selector:{text:{}}}],computeLabel:({name:L})=>$5[L],computeHelper:({name:L})=>I5[L]}});var Q5={};var q1,U5,G5,l1,i5=A(()=>{"use strict";e2();n();P2();T2();Y2();Z();U1();_1();C5();V5();M5();C1();t5();q1="home-rhythms-card",U5=300*1e3,G5=20*1e3,l1=class extends c{constructor(){super(...arguments);this.config={};this.drawn=new U(this,{args:()=>[this.config],task:([H])=>this.read(H),onComplete:()=>this.refreshIn(U5),onError:()=>this.refreshIn(G5)})}static{this.styles=[J2,H5,L5,S`
      :host,
      .card {
        height: 100%;
      }
    `]}static{this.getConfigForm=()=>e5}static{this.getStubConfig=()=>({picture:"heat_map"})}setConfig(H){r5(H),this.config=H}getCardSize(){return 6}getGridOptions(){return{columns:12,min_columns:9}}connectedCallback(){super.connectedCallback(),this.hasUpdated&&this.refreshIn(0)}disconnectedCallback(){super.disconnectedCallback(),clearTimeout(this.timer)}render(){let{value:H,error:V,status:M}=this.drawn,r=M===s1.ERROR;return m`<div class="card">
      <div>
        <h2>${this.config.title||H?.title||"Home Rhythms"}</h2>
        ${H?.about?m`<p class="quiet">${H.about}</p>`:p}
      </div>
      ${r?q2(b2(V),"warning"):H?.picture}
    </div>`}async read({picture:H,area:V,entity:M,event:r,days:e}){if(R2(this.hass.config.time_zone,this.hass.locale.language),H!=="actogram"){let i=await this.hass.callWS({type:"home_rhythms/card/heat_map",area:V||void 0});return{title:i.name,about:i.ready?null:X2(i),picture:Q1(i)}}if(!M)throw new Error("Choose an entity.");let o=await this.hass.callWS({type:"home_rhythms/card/actogram",entity_id:M,word:r||void 0,days:e??n1});return{title:o.name,about:o.summary,picture:I1(o)}}refreshIn(H){clearTimeout(this.timer),this.isConnected&&(this.timer=setTimeout(()=>this.drawn.run(),H))}};X1([O2()],l1.prototype,"config",2);customElements.get(q1)||(customElements.define(q1,l1),(window.customCards??=[]).push({type:q1,name:"Home Rhythms",description:"An area's usual week with today on it, or a routine day by day.",preview:!0}))});customElements.whenDefined("home-assistant").then(()=>Promise.resolve().then(()=>(i5(),Q5)));
/*! Bundled license information:

@lit/reactive-element/css-tag.js:
  (**
   * @license
   * Copyright 2019 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

@lit/reactive-element/reactive-element.js:
@lit/task/task.js:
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
