package dev.joist.cli;

import dev.joist.job.InvalidJobException;
import dev.joist.words.Phrases;
import java.io.ByteArrayInputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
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
      Node root =
          new org.yaml.snakeyaml.Yaml().compose(new UnicodeReader(new ByteArrayInputStream(bytes)));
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

  String text() {
    if (node instanceof ScalarNode scalar) {
      return scalar.getValue();
    }
    throw error("one value is expected here.");
  }

  List<Yaml> items() {
    if (node instanceof SequenceNode list) {
      return list.getValue().stream().map(item -> new Yaml(file, lineOf(item), item)).toList();
    }
    throw error("a list is expected here.");
  }

  /** The entries of a mapping, in order. */
  Map<String, Yaml> entries() {
    if (!(node instanceof MappingNode mapping)) {
      throw error("keys with values are expected here.");
    }
    Map<String, Yaml> entries = new LinkedHashMap<>();
    for (NodeTuple entry : mapping.getValue()) {
      Yaml key = new Yaml(file, lineOf(entry.getKeyNode()), entry.getKeyNode());
      if (entries.put(key.text(), new Yaml(file, key.line(), entry.getValueNode())) != null) {
        throw key.error(Phrases.quoted(key.text()) + " is given twice.");
      }
    }
    return entries;
  }

  /** The entries of a mapping that may have only these keys. */
  Map<String, Yaml> entries(List<String> known) {
    Map<String, Yaml> entries = entries();
    entries.forEach(
        (key, value) -> {
          if (!known.contains(key)) {
            throw value.error(
                "unknown key "
                    + Phrases.quoted(key)
                    + ". The nearest here is "
                    + Phrases.nearest(key, known)
                    + ".");
          }
        });
    return entries;
  }
}
