export const PlayLayer = () => null;
export const PlayTools = () => null;
