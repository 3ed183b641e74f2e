export const crops = {
  apple: { cost: 4, days: 3, price: 3 },
  pear: { cost: 7, days: 4, price: 6 },
  cherry: { cost: 12, days: 6, price: 13 },
};

export type Crop = keyof typeof crops;

export const cropNames = Object.keys(crops) as Crop[];
