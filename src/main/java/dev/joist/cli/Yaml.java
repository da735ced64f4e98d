package dev.joist.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.joist.job.InvalidJobException;
import dev.joist.words.Phrases;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.UnicodeReader;

/**
 * A node of a YAML file that knows its line. Scalars are never typed, so {@code on}, {@code NO} and
 * {@code 007} stay text.
 *
 * @param file the file's name
 * @param line the line of its key, or else its own
 * @param node the node
 */
record Yaml(String file, int line, Node node) {

  static Yaml parse(String file, byte[] bytes) {
    try {
      Node root = compose(bytes);
      if (root == null) {
        throw new InvalidJobException(file + " is empty. A job file needs inputs and joins.");
      }
      return new Yaml(file, lineOf(root), root);
    } catch (MarkedYAMLException malformed) {
      throw new InvalidJobException(
          "%s, line %d: this is not valid YAML: %s. Text with marks such as * or : needs quotes."
              .formatted(file, malformed.getProblemMark().getLine() + 1, malformed.getProblem()));
    } catch (YAMLException unreadable) {
      throw new InvalidJobException(
          file + " cannot be read as YAML in UTF-8: " + unreadable.getMessage() + ".");
    }
  }

  private static @Nullable Node compose(byte[] bytes) {
    org.yaml.snakeyaml.Yaml parser = new org.yaml.snakeyaml.Yaml();
    try {
      return parser.compose(new UnicodeReader(new ByteArrayInputStream(bytes)));
    } catch (MarkedYAMLException malformed) {
      if (!isJson(bytes)) {
        throw malformed;
      }
      // JSON is YAML 1.1 but for tabs between its tokens and the escaped slash.
      String json = new String(bytes, UTF_8).replace('\t', ' ');
      return parser.compose(new StringReader(json.replaceAll("(\\\\\\\\)|\\\\(/)", "$1$2")));
    }
  }

  private static boolean isJson(byte[] bytes) {
    try (JsonParser json = new JsonFactory().createParser(bytes)) {
      return json.nextToken() == JsonToken.START_OBJECT && json.skipChildren().nextToken() == null;
    } catch (IOException malformed) {
      return false;
    }
  }

  private static int lineOf(Node node) {
    return node.getStartMark().getLine() + 1;
  }

  String where() {
    return file + ", line " + line;
  }

  InvalidJobException error(String problem) {
    return new InvalidJobException(where() + ": " + problem);
  }

  boolean isList() {
    return node instanceof SequenceNode;
  }

  /** Returns whether a key has nothing after it. */
  boolean isAbsent() {
    return node instanceof ScalarNode scalar && scalar.isPlain() && scalar.getValue().isEmpty();
  }

  String text() {
    if (node instanceof ScalarNode scalar) {
      return scalar.getValue();
    }
    throw error(
        "one value is expected here."
            + (node instanceof MappingNode
                ? " Write a pair as NAME=VALUE, and put text that has a colon in quotes."
                : ""));
  }

  /**
   * Returns the text of a path. A bare ~ means nothing in YAML and home in a shell, never a file.
   */
  String path() {
    String path = text();
    if (((ScalarNode) node).isPlain() && (path.equals("~") || path.startsWith("~/"))) {
      throw error("~ is no path in a job file. Write the path in full, or leave the key out.");
    }
    return path;
  }

  List<Yaml> items() {
    if (node instanceof SequenceNode list) {
      return list.getValue().stream().map(item -> new Yaml(file, lineOf(item), item)).toList();
    }
    throw error("a list is expected here.");
  }

  /** Returns the entries of a mapping in order, with those that {@code <<} merges into it. */
  Map<String, Yaml> entries() {
    return mergedEntries(new HashSet<>());
  }

  private Map<String, Yaml> mergedEntries(Set<Node> visited) {
    if (!(node instanceof MappingNode mapping)) {
      throw error("keys with values are expected here.");
    }
    Map<String, Yaml> entries = new LinkedHashMap<>();
    // A mapping adds nothing the second time, and may even merge itself.
    if (!visited.add(mapping)) {
      return entries;
    }
    Set<String> own = new HashSet<>();
    for (NodeTuple entry : mapping.getValue()) {
      Yaml key = new Yaml(file, lineOf(entry.getKeyNode()), entry.getKeyNode());
      Yaml value = new Yaml(file, key.line(), entry.getValueNode());
      if (!own.add(key.text())) {
        throw key.error(Phrases.quoted(key.text()) + " is given twice.");
      }
      if (key.node().getTag().equals(Tag.MERGE)) {
        for (Yaml source : value.isList() ? value.items() : List.of(value)) {
          source.mergedEntries(visited).forEach(entries::putIfAbsent);
        }
      } else {
        entries.put(key.text(), value);
      }
    }
    return entries;
  }

  /** The entries of a mapping that may have only these keys. */
  Map<String, Yaml> entries(List<String> known) {
    refuseUnknown(known);
    return entries();
  }

  /** Refuses a mapping that has other keys than these. */
  void refuseUnknown(List<String> known) {
    entries()
        .forEach(
            (key, value) -> {
              if (!known.contains(key)) {
                throw value.error(
                    "unknown key "
                        + Phrases.quoted(key)
                        + Phrases.near(key, known)
                            .map(near -> ". The nearest here is " + near + ".")
                            .orElse(". The keys here are " + String.join(", ", known) + "."));
              }
            });
  }
}
