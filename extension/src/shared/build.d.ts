/** A hash of the source that this script was bundled from. The bundler fills it in. */
declare const BUILD: string;
