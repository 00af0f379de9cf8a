package dev.ringway.app.config;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.Error;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.ringway.app.cli.Resources;
import dev.ringway.testkit.Authority;
import dev.ringway.testkit.Checkout;
import dev.ringway.testkit.Manual;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.schema.CoreSchema;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * The reader answers a word that is like none of its own with a list of all that it knows there.
 * That list must be the schema's, everywhere.
 */
class SchemaTest extends ConfigFiles {
  private static final String STRANGER = "zzzzzzzzzzzzzzzzzzzz";
  private static final JsonMapper JSON = new JsonMapper();
  private static final JsonNode TEXT = JSON.readTree(Resources.text(SchemaCommand.RESOURCE));
  private static final Schema SCHEMA =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12).getSchema(TEXT);
  private static final JsonNode SAMPLE =
      yaml(Resources.text("/dev/ringway/app/config/every-mapping.yaml"));

  @Test
  void theSchemaAndTheReaderKnowTheSameKeysAndWords() throws IOException {
    Authority.Issued own = Authority.in(folder).issue();
    Files.writeString(
        folder.resolve("own.pem"),
        Files.readString(own.certificate()) + Files.readString(own.key()));
    assertThat(load(SAMPLE.toString()).routes()).hasSize(1);
    assertThat(SCHEMA.validate(SAMPLE)).isEmpty();

    Set<String> compared = new HashSet<>();
    for (String place : mappingsIn(SAMPLE).keySet()) {
      compare(place, STRANGER, "additionalProperties", compared);
      for (String key : SAMPLE.at(place).propertyNames()) {
        compare(place, key, "enum", compared);
      }
    }

    mappingsIn(TEXT)
        .forEach(
            (place, rule) -> {
              if (rule.has("properties")) {
                assertThat(compared).as("what every-mapping.yaml reaches").contains(place);
              }
            });
  }

  /** Sets a key to the stranger, and compares the two lists if the schema refuses it by a rule. */
  private void compare(String place, String key, String rule, Set<String> compared) {
    JsonNode file = SAMPLE.deepCopy();
    ((ObjectNode) file.at(place)).put(key, STRANGER);
    Error refusal =
        SCHEMA.validate(file).stream()
            .filter(error -> error.getKeyword().equals(rule))
            .findAny()
            .orElse(null);
    if (refusal == null) {
      return;
    }
    String owner = refusal.getSchemaLocation().getFragment().getParent().toString();
    compared.add(owner);
    List<String> ofSchema =
        rule.equals("enum")
            ? TEXT.at(owner + "/enum").valueStream().map(JsonNode::asString).toList()
            : List.copyOf(TEXT.at(owner + "/properties").propertyNames());
    if (!ofSchema.contains("true")) {
      assertThat(refusal(file.toString()).replaceFirst("(?s).*use one of ", "").split(", ", -1))
          .as("the reader's words at %s/%s, against ringway.schema.json's at %s", place, key, owner)
          .containsExactlyInAnyOrderElementsOf(ofSchema);
    }
  }

  @Test
  void everyKeyIsDescribed() {
    mappingsIn(TEXT)
        .forEach(
            (place, rule) -> {
              if (place.matches(".*/properties/[^/]+")) {
                assertThat(rule.path("description").asString("")).as(place).endsWith(".");
              }
            });
  }

  @Test
  void everyRingwayYamlInTheManualIsValid() throws IOException {
    try (Stream<Path> pages = Files.list(Checkout.root().resolve("docs"))) {
      List<JsonNode> examples =
          pages
              .map(page -> page.getFileName().toString())
              .filter(name -> name.endsWith(".md"))
              .map(Manual::page)
              .filter(page -> page.text().contains("```yaml"))
              .flatMap(page -> page.examples("yaml").stream())
              .map(SchemaTest::yaml)
              .filter(file -> file.propertyNames().stream().anyMatch(TEXT.get("properties")::has))
              .toList();
      assertThat(examples)
          .hasSizeGreaterThan(10)
          .allSatisfy(file -> assertThat(SCHEMA.validate(file)).as("%s", file).isEmpty());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "nodes: {a: {memory: 1g}}",
        "nodes: {a: {listen: 65536}}",
        "nodes: {a: {listen: 1, memory: lots}}",
        "pools: {a: {servers: ['a:1']}}",
        "pools: {a: {resp_listen: 1, servers: []}}",
        "pools: {a: {resp_listen: 1, servers: ['a:1'], timeout: 400}}"
      })
  void aWrongValueIsRefusedByBoth(String file) {
    assertThat(SCHEMA.validate(yaml(file))).isNotEmpty();
    assertThat(refusal(file)).contains("line 1");
  }

  private static JsonNode yaml(String text) {
    return JSON.valueToTree(
        new Load(LoadSettings.builder().setSchema(new CoreSchema()).build()).loadFromString(text));
  }

  /** Returns them by their JSON pointers. */
  private static Map<String, JsonNode> mappingsIn(JsonNode top) {
    Map<String, JsonNode> found = new LinkedHashMap<>();
    collect(top, "", found);
    return found;
  }

  private static void collect(JsonNode node, String place, Map<String, JsonNode> found) {
    if (node.isObject()) {
      found.put(place, node);
      node.forEachEntry((key, value) -> collect(value, place + "/" + key, found));
    }
    for (int i = 0; node.isArray() && i < node.size(); i++) {
      collect(node.get(i), place + "/" + i, found);
    }
  }
}
