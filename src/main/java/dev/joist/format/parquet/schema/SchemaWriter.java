package dev.joist.format.parquet.schema;

import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.Widening;
import dev.joist.table.TableSchema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MapType;
import org.apache.parquet.format.SchemaElement;

/** Writes the schema of some columns, with lists and maps in their standard three levels. */
public final class SchemaWriter {
  private final List<SchemaElement> elements = new ArrayList<>();

  /**
   * Whether a variant is being written. Its field names are keys of its data, so they must not be
   * renamed.
   */
  private boolean insideVariant;

  private SchemaWriter() {}

  /** Every column is optional, since a side may be absent. */
  public static List<SchemaElement> write(List<String> names, List<ColumnType> types)
      throws IOException {
    SchemaWriter writer = new SchemaWriter();
    writer.elements.add(new SchemaElement("schema").setNum_children(names.size()));
    List<String> distinct = distinctInAnyCase(names);
    for (int column = 0; column < names.size(); column++) {
      writer.add(distinct.get(column), types.get(column), false);
    }
    return writer.elements;
  }

  /**
   * Spark refuses a whole file in which two names differ only in case, so the later is numbered.
   */
  private static List<String> distinctInAnyCase(List<String> names) {
    List<String> folded = names.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
    List<String> numbered = new TableSchema(folded, true).distinctNames();
    return IntStream.range(0, names.size())
        .mapToObj(at -> names.get(at) + numbered.get(at).substring(folded.get(at).length()))
        .toList();
  }

  private void add(String name, ColumnType type, boolean required) throws IOException {
    SchemaElement element =
        new SchemaElement(name)
            .setRepetition_type(
                required ? FieldRepetitionType.REQUIRED : FieldRepetitionType.OPTIONAL);
    elements.add(element);
    if (type instanceof ColumnType.ListOf list) {
      element
          .setNum_children(1)
          .setConverted_type(ConvertedType.LIST)
          .setLogicalType(LogicalType.LIST(new ListType()));
      addEntry("list", 1);
      add("element", list.element(), list.required());
    } else if (type instanceof ColumnType.MapOf map) {
      element
          .setNum_children(1)
          .setConverted_type(ConvertedType.MAP)
          .setLogicalType(LogicalType.MAP(new MapType()));
      addEntry("key_value", 2);
      add("key", map.key(), true);
      add("value", map.value(), map.required());
    } else if (type instanceof ColumnType.Struct struct) {
      element.setNum_children(struct.members().size());
      LeafTypes.annotate(element, struct.annotation());
      addMembers(struct);
    } else {
      LeafTypes.write(Widening.stored(type), element);
    }
  }

  private void addMembers(ColumnType.Struct struct) throws IOException {
    boolean outer = insideVariant;
    insideVariant |= !struct.annotation().isEmpty();
    List<String> names = struct.members().stream().map(ColumnType.Member::name).toList();
    Iterator<String> written = (insideVariant ? names : distinctInAnyCase(names)).iterator();
    for (ColumnType.Member member : struct.members()) {
      add(written.next(), member.type(), member.required());
    }
    insideVariant = outer;
  }

  private void addEntry(String name, int parts) {
    elements.add(
        new SchemaElement(name)
            .setRepetition_type(FieldRepetitionType.REPEATED)
            .setNum_children(parts));
  }
}
