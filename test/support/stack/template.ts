/** A template's resources of one type, as `{id, ...attributes, ...properties}`. */
export function resourcesOf(template, type: string) {
  return Object.entries(template.Resources)
    .filter(([, resource]) => resource.Type === type)
    .map(([id, { Properties, ...attributes }]) => ({ id, ...attributes, ...Properties }));
}

/** A value as text, in which a reference to a resource, or to any attribute of it, is `<its logical id>`. */
export function asText(value): string {
  if (typeof value === 'string') return value;
  if (value.Ref) return `<${value.Ref}>`;
  if (value['Fn::GetAtt']) return `<${value['Fn::GetAtt'][0]}>`;
  if (!value['Fn::Join']) return JSON.stringify(value);
  const [separator, parts] = value['Fn::Join'];
  return parts.map(asText).join(separator);
}

/** Assay's own functions by name, each with the statements of its role. */
export function functionsOf(template) {
  const ours = resourcesOf(template, 'AWS::Lambda::Function').filter((lambda) =>
    String(lambda.Description).startsWith('Assay-'),
  );
  const described = ours.map((lambda) => ({ ...lambda, statements: statementsOf(template, asText(lambda.Role)) }));
  return Object.fromEntries(described.map((lambda) => [lambda.Description.split(' ')[1], lambda]));
}

export function statementsOf(template, role: string) {
  return resourcesOf(template, 'AWS::IAM::Policy')
    .filter((policy) => policy.Roles.map(asText).includes(role))
    .flatMap((policy) => policy.PolicyDocument.Statement)
    .map(({ Effect, Action, Resource, Condition }) => ({
      effect: Effect,
      actions: [Action].flat(),
      resources: [Resource].flat().map(asText),
      condition: Condition,
    }));
}

export const bodyOf = (template) => resourcesOf(template, 'AWS::ApiGateway::RestApi')[0].Body;

/** The operations of the gateway's body by `METHOD /path`. */
export function methodsOf(template) {
  const methods = Object.entries(bodyOf(template).paths).flatMap(([path, operations]) =>
    Object.entries(operations).map(([method, operation]) => [
      `${method.endsWith('any-method') ? 'ANY' : method.toUpperCase()} ${path}`,
      { ...operation, integration: operation['x-amazon-apigateway-integration'] },
    ]),
  );
  return Object.fromEntries(methods);
}
