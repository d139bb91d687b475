SwaggerUIBundle({
  url: "openapi.json",
  dom_id: "#reference",
  validatorUrl: null,
  defaultModelsExpandDepth: -1, // each operation shows its own schemas
});
