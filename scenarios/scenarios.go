// Package scenarios holds the catalogue: one YAML file a scenario, in folders by theme.
package scenarios

import "embed"

// Files is the catalogue.
//
//go:embed */*.yaml
var Files embed.FS

// SchemaFile is the name under which Schema is kept.
const SchemaFile = "scenario.schema.json"

// Schema is the JSON Schema of a scenario file.
//
//go:embed scenario.schema.json
var Schema []byte
