package dev.joist.cli;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.InputFormat;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import com.networknt.schema.ValidationMessage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class JobSchemaTest {
  private static final Path SCHEMA = Path.of("pipelines/job.schema.json");
  private static final ObjectMapper JSON = new ObjectMapper();

  /** The shape of a job file. {@link Settings} adds the options. */
  private static final String OUTLINE =
      """
      {"$schema": "http://json-schema.org/draft-07/schema#",
       "title": "Joist job file",
       "required": ["inputs"],
       "anyOf": [{"required": ["joins"]}, {"required": ["diff"]}, {"required": ["apply"]}],
       "properties": {
         "params": {"description": "What ${name} may stand for in any value: names with their defaults, or a list of names.",
           "type": ["object", "array"],
           "additionalProperties": {"$ref": "#/definitions/text"}, "items": {"type": "string"}},
         "from": {"description": "Files or folders that files patterns choose among. IN... replaces it.",
                  "$ref": "#/definitions/texts"},
         "inputs": {"description": "The inputs by name. The first is the left side.",
                    "type": "object", "minProperties": 2,
                    "additionalProperties": {"anyOf": [{"required": ["path"]}, {"required": ["files"]}]}},
         "joins": {"description": "In order. Each joins the result so far with one more input.",
                   "type": "array", "minItems": 1,
                   "items": {"required": ["with"],
                             "anyOf": [{"required": ["on"]}, {"required": ["left-on", "right-on"]},
                                       {"required": ["as-of"]}, {"required": ["between"]}, {"required": ["overlap"]},
                                       {"required": ["near"]}, {"required": ["and"]}, {"required": ["passes"]},
                                       {"required": ["how"], "properties": {"how": {"const": "cross"}}}],
                             "properties": {"with": {"description": "The input on the right.",
                                                     "$ref": "#/definitions/text"},
                                      "passes": {"description": "Ways of matching, each over the rows that are left. The join's own rules are their defaults.",
                                                 "type": "array", "minItems": 1,
                                                 "items": {"properties": {"name": {"description": "What matched_by calls it.", "$ref": "#/definitions/text"}}}}}}},
         "diff": {"description": "Compares the result of the joins, or else the first input, as the old with another input.",
           "required": ["with"],
           "properties": {"with": {"description": "The new input.", "$ref": "#/definitions/text"}}},
         "apply": {"description": "In place of joins: applies another input, as changes, to the first.",
           "required": ["with"],
           "properties": {"with": {"description": "The changes.", "$ref": "#/definitions/text"}}},
         "output": {"description": "Where the result goes, and how it is written."}},
       "definitions": {
         "parameter": {"type": "string", "pattern": "[$][{]"},
         "flag": {"anyOf": [{"enum": [true, false, "true", "false", "yes", "no"]}, {"$ref": "#/definitions/parameter"}]},
         "text": {"type": ["string", "number", "boolean", "null"]},
         "texts": {"type": ["string", "number", "boolean", "null", "array"],
                   "items": {"$ref": "#/definitions/text"}}}}
      """;

  private static ObjectNode generate() throws IOException {
    ObjectNode schema = (ObjectNode) JSON.readTree(OUTLINE);
    add(schema, "", List.of(Settings.JOB, Settings.SESSION, Settings.BEAM));
    add(
        schema,
        "/properties/inputs/additionalProperties",
        List.of(Settings.INPUT_FILES, Settings.INPUT, Settings.ONE_INPUT));
    add(schema, "/properties/joins/items", List.of(StepSettings.JOIN));
    add(schema, "/properties/joins/items/properties/passes/items", List.of(StepSettings.PASS));
    add(schema, "/properties/diff", List.of(StepSettings.DIFF));
    add(schema, "/properties/apply", List.of(StepSettings.APPLY));
    add(schema, "/properties/output", List.of(Settings.OUTPUT));
    return schema;
  }

  private static void add(
      ObjectNode schema, String pointer, List<List<? extends Setting<?>>> settings) {
    ObjectNode section = (ObjectNode) schema.at(pointer);
    section.put("type", "object").put("additionalProperties", false);
    ObjectNode properties = section.withObjectProperty("properties");
    for (List<? extends Setting<?>> some : settings) {
      some.forEach(setting -> describe(setting, properties.putObject(setting.name())));
    }
  }

  private static void describe(Setting<?> setting, ObjectNode property) {
    property.put("description", setting.help());
    if (setting.choices().isEmpty()) {
      property.put(
          "$ref",
          switch (setting.form()) {
            case FLAG -> "#/definitions/flag";
            case VALUE -> "#/definitions/text";
            case ITEMS, REPEATED -> "#/definitions/texts";
          });
    } else if (setting.form() == Setting.Form.VALUE) {
      ArrayNode either = property.putArray("anyOf");
      either.addObject().set("enum", JSON.valueToTree(setting.choices()));
      either.addObject().put("$ref", "#/definitions/parameter");
    } else {
      // An item may name its column before it, or a share after it.
      String choice =
          "(([^,]*=)?(" + String.join("|", setting.choices()) + ")(:[^,]*%)?|[^,]*[$][{][^,]*)";
      property.putArray("type").add("string").add("array");
      property.put("pattern", "^" + choice + "( *, *" + choice + ")*$");
      property.putObject("items").put("pattern", "^" + choice + "$");
    }
  }

  private static Set<ValidationMessage> complaints(String job) throws IOException {
    return JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7)
        .getSchema(Files.readString(SCHEMA))
        .validate(job, InputFormat.YAML);
  }

  static List<Path> jobs() throws IOException {
    try (Stream<Path> files = Files.list(SCHEMA.getParent())) {
      return files.filter(file -> file.toString().endsWith(".yaml")).toList();
    }
  }

  @Test
  void theSchemaIsWhatTheSettingsDefine() throws IOException {
    Path fresh = Files.createDirectories(Path.of("target")).resolve(SCHEMA.getFileName());
    Files.writeString(fresh, generate().toPrettyString() + "\n");
    assertTrue(
        Files.mismatch(fresh, SCHEMA) < 0, "The options have changed: cp " + fresh + " " + SCHEMA);
  }

  @ParameterizedTest
  @MethodSource("jobs")
  void everyExampleJobIsValid(Path job) throws IOException {
    assertEquals(Set.of(), complaints(Files.readString(job)));
  }

  @ParameterizedTest
  @CsvSource({
    "'fill:', 'fil:', fil",
    "'\"m:1\"', 'many', expect",
    "'normalize: number', 'normalize: numeric', normalize",
    "'on: sku', 'how: left', joins"
  })
  void aMistakeInAJobIsFlagged(String right, String wrong, String named) throws IOException {
    String job = Files.readString(Path.of("pipelines/orders.yaml")).replace(right, wrong);
    assertThat(complaints(job).toString(), containsString(named));
  }
}
