// keelson functions deploy examples/functions/price.js
// keelson functions invoke price --event '{items: [{sku: tea, quantity: 3}]}'

const CENTS = new Map([
  ["tea", 450],
  ["mug", 1200],
]);

class UnknownProduct extends Error {
  name = "UnknownProduct";
}

export const handler = async ({ items = [] }) => {
  let cents = 0;
  for (const { sku, quantity } of items) {
    if (!CENTS.has(sku)) throw new UnknownProduct(`nothing is called ${sku}`);
    console.log("%d of %s", quantity, sku);
    cents += CENTS.get(sku) * quantity;
  }
  return { cents };
};
