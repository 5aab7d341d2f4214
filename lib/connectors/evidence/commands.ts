export const evidenceCommands = (gatebook: string) => ({
  add: `${gatebook} evidence add '<cards-file>'`,
  list: `${gatebook} evidence list`,
  brief: `${gatebook} evidence brief`,
});
