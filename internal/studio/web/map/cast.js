export const Cast = () => null;
