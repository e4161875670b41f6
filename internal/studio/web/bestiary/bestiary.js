export const Bestiary = () => null;
