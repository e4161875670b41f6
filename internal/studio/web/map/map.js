export const WorldMap = () => null;
