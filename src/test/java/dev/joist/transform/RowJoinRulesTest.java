package dev.joist.transform;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.stringContainsInOrder;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.job.How;
import dev.joist.job.Normalization;
import dev.joist.job.Side;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.CoderException;
import org.apache.beam.sdk.coders.RowCoder;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.logicaltypes.EnumerationType;
import org.apache.beam.sdk.schemas.logicaltypes.FixedBytes;
import org.apache.beam.sdk.schemas.logicaltypes.FixedPrecisionNumeric;
import org.apache.beam.sdk.schemas.logicaltypes.NanosDuration;
import org.apache.beam.sdk.schemas.logicaltypes.NanosInstant;
import org.apache.beam.sdk.schemas.logicaltypes.SqlTypes;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.util.CoderUtils;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** The keys, the fields and the refusals of {@link RowJoin}. No pipeline here is run. */
class RowJoinRulesTest {
  private static final FieldType DATE = FieldType.logicalType(SqlTypes.DATE);

  private final Pipeline pipeline = Pipeline.create();

  private static Row one(FieldType type, Object value) {
    return Row.withSchema(Schema.of(Schema.Field.of("k", type))).addValue(value).build();
  }

  private static Row text(String value) {
    return one(FieldType.STRING.withNullable(true), value);
  }

  private static Row decimal(String value) {
    return one(FieldType.DECIMAL, new BigDecimal(value));
  }

  private static List<KeyFields> key(Row left, Row right) {
    return left.getSchema().getFieldNames().stream()
        .map(
            name ->
                new KeyFields(
                    KeyField.find(left.getSchema(), name, Side.LEFT),
                    KeyField.find(right.getSchema(), name, Side.RIGHT)))
        .toList();
  }

  private static String keyOf(Row row, Side side, List<KeyFields> key, Normalization... normalize) {
    key.forEach(fields -> fields.check(Set.of(normalize)));
    return new RowKeyFn<Row>(
            same -> same, RowCoder.of(row.getSchema()), side, key, Set.of(normalize))
        .keyOf(row);
  }

  private static boolean match(Row left, Row right, Normalization... normalize) {
    String ofLeft = keyOf(left, Side.LEFT, key(left, right), normalize);
    return ofLeft != null && ofLeft.equals(keyOf(right, Side.RIGHT, key(left, right), normalize));
  }

  private static List<Row> expand(How how, List<Row> lefts, Row right, Row leftModel) {
    List<KeyFields> key = key(leftModel, right);
    List<Row> rows = new ArrayList<>();
    RowExpander.of(
            how,
            leftModel.getSchema(),
            right.getSchema(),
            key,
            CurrencyCheck.of(key, Set.of(Normalization.AMOUNT)))
        .expand(lefts, List.of(right), rows::add);
    return rows;
  }

  /** Asserts that two keys match, and that a full join shows either as the third. */
  private static void assertShared(Row left, Row right, Row shown) {
    assertTrue(match(left, right));
    assertEquals(List.of(shown), expand(How.FULL, List.of(left), right, left));
    assertEquals(List.of(shown), expand(How.FULL, List.of(), right, left));
  }

  private PCollection<Row> empty(Schema schema) {
    return pipeline.apply(Create.empty(schema));
  }

  private PCollection<Row> keyedBy(FieldType type) {
    return empty(Schema.of(Schema.Field.of("k", type)));
  }

  private PCollection<Row> texts(String... names) {
    return empty(
        Arrays.stream(names)
            .map(name -> Schema.Field.of(name, FieldType.STRING))
            .collect(Schema.toSchema()));
  }

  private String fields(RowJoin join) {
    return texts("k", "v").apply(join.on("k", "id")).getSchema().getFields().stream()
        .map(field -> field.getName() + (field.getType().getNullable() ? "?" : ""))
        .collect(Collectors.joining(","));
  }

  private static void assertRefused(Executable build, String... reason) {
    assertThat(
        assertThrows(IllegalArgumentException.class, build).getMessage(),
        stringContainsInOrder(reason));
  }

  @Test
  void eachKindHasItsFields() {
    PCollection<Row> right = texts("v", "id", "v_right", "k");

    assertEquals("k,v,v_right_2,v_right,k_right", fields(RowJoin.inner(right)));
    assertEquals("k,v,v_right_2?,v_right?,k_right?", fields(RowJoin.left(right)));
    assertEquals("k,v?,v_right_2,v_right,k_right", fields(RowJoin.right(right)));
    assertEquals("k,v?,v_right_2?,v_right?,k_right?", fields(RowJoin.full(right)));
    assertEquals("k,v", fields(RowJoin.semi(right)));
    assertEquals("k,v", fields(RowJoin.anti(right)));
  }

  @Test
  void aMissingOrRoundedKeyMatchesNothing() {
    for (String value : Arrays.asList(null, "", " \t", "\\N", "1.23457E+11")) {
      assertNull(keyOf(text(value), Side.LEFT, key(text(value), text(value))), value);
    }
    assertTrue(match(text("null"), text("null")));
  }

  @Test
  void theFieldsOfAKeyDoNotRunTogether() {
    Schema two = Schema.builder().addStringField("a").addStringField("b").build();
    Row first = Row.withSchema(two).addValues("x\", \"y", "z").build();
    Row second = Row.withSchema(two).addValues("x", "y\", \"z").build();

    assertNotEquals(
        keyOf(first, Side.LEFT, key(first, second)), keyOf(second, Side.RIGHT, key(first, second)));
  }

  @Test
  void textIsCleanedOnlyAsAsked() {
    assertFalse(match(text(" É"), text("é")));
    assertTrue(match(text(" É"), text("é"), Normalization.TRIM, Normalization.CASE));
    assertFalse(match(text("007"), one(FieldType.INT32, 7)));
    assertTrue(match(text("7.50"), one(FieldType.DOUBLE, 7.5), Normalization.NUMBER));
    assertTrue(match(text("($1,200.00)"), decimal("-12E2"), Normalization.AMOUNT));
    assertFalse(match(decimal("1.5"), decimal("15"), Normalization.PUNCTUATION));
  }

  @Test
  void numbersMatchByValue() {
    assertTrue(match(decimal("700.00"), one(FieldType.INT16, (short) 700)));
    assertTrue(match(one(FieldType.DOUBLE, -0.0), decimal("0.00")));
    assertTrue(match(one(FieldType.FLOAT, 0.1f), decimal("0.1")));
    assertFalse(match(one(FieldType.FLOAT, 0.1f), one(FieldType.DOUBLE, 0.1)));
    assertTrue(match(one(FieldType.DOUBLE, 0x1p60), one(FieldType.INT64, 1L << 60)));
    assertFalse(match(one(FieldType.DOUBLE, 0x1p60), one(FieldType.INT64, (1L << 60) + 1)));
  }

  @Test
  void aKeyOfTwoTypesIsShownInOneThatHoldsBoth() {
    Row seven = one(FieldType.INT32, 7);
    Row wide = one(FieldType.INT64, 7L);
    Row floating = one(FieldType.DOUBLE, 7.0);
    assertShared(seven, wide, wide);
    assertShared(seven, one(FieldType.BYTE, (byte) 7), seven);
    assertShared(seven, decimal("7"), decimal("7"));
    assertShared(seven, floating, floating);
    assertShared(wide, floating, one(FieldType.STRING, "7"));
    assertShared(seven, text("7"), text("7"));
    assertShared(
        one(FieldType.logicalType(FixedPrecisionNumeric.of(5, 0)), new BigDecimal(7)),
        seven,
        decimal("7"));

    LocalDate day = LocalDate.of(2024, 3, 9);
    Row midnight = one(FieldType.logicalType(SqlTypes.DATETIME), day.atStartOfDay());
    assertShared(one(DATE, day), midnight, midnight);
    Row instant = one(FieldType.logicalType(new NanosInstant()), Instant.ofEpochMilli(5));
    assertShared(
        one(FieldType.DATETIME, new DateTime(5, DateTimeZone.forOffsetHours(2))), instant, instant);

    EnumerationType colors = EnumerationType.create("RED", "BLUE");
    assertShared(
        one(FieldType.logicalType(colors), colors.valueOf("BLUE")), text("BLUE"), text("BLUE"));
    Row bytes = one(FieldType.BYTES, new byte[] {-1});
    assertShared(one(FieldType.logicalType(FixedBytes.of(1)), new byte[] {-1}), bytes, bytes);
  }

  @Test
  void aKeyOfOneTypeKeepsIt() {
    for (Row row :
        List.of(
            one(DATE, LocalDate.of(2024, 3, 9)),
            one(FieldType.BOOLEAN, true),
            one(FieldType.logicalType(SqlTypes.TIME), LocalTime.NOON),
            one(FieldType.logicalType(SqlTypes.UUID), new UUID(1, 2)))) {
      assertShared(row, row, row);
    }
  }

  @Test
  void otherFieldsMayHaveAnyType() throws CoderException {
    Row inner = text("x");
    Schema schema =
        Schema.builder()
            .addStringField("k")
            .addArrayField("list", FieldType.INT32)
            .addMapField("map", FieldType.STRING, DATE)
            .addRowField("row", inner.getSchema())
            .build();
    Row right =
        Row.withSchema(schema)
            .addValues("a", List.of(1, 2), Map.of("day", LocalDate.EPOCH), inner)
            .build();
    Row joined = expand(How.FULL, List.of(text("a")), right, text("a")).get(0);

    assertEquals(
        right.getValues(), CoderUtils.clone(RowCoder.of(joined.getSchema()), joined).getValues());
  }

  @Test
  void amountsInTwoCurrenciesStopEvenASemiJoin() {
    Row euros = text("5 €");
    assertEquals(2, expand(How.SEMI, List.of(text("EUR 5"), text("5")), euros, euros).size());
    assertThat(
        assertThrows(
                IllegalStateException.class,
                () -> expand(How.SEMI, List.of(text("5"), text(" $5")), euros, euros))
            .getMessage(),
        stringContainsInOrder("$5", "5 €", "another currency", "on()"));
  }

  @Test
  void anAmountWithADebitMarkIsRefused() {
    assertThat(
        assertThrows(
                IllegalStateException.class,
                () -> match(text("5.00 DR"), text("5"), Normalization.AMOUNT))
            .getMessage(),
        stringContainsInOrder("left", "5.00 DR", "minus sign"));
  }

  @Test
  void aJoinNeedsSchemasAndAKeyThatTheyHave() {
    assertRefused(() -> texts("k").apply(RowJoin.left(texts("k"))), "on(field)");
    assertRefused(
        () -> texts("k").apply(RowJoin.left(texts("id")).on("k")), "\"k\"", "right", "\"id\"");
    assertRefused(
        () -> texts("k").apply(RowJoin.left(pipeline.apply(Create.of("a"))).on("k")),
        "right",
        "setRowSchema");
  }

  @Test
  void keysThatCannotBeComparedAreRefused() {
    assertRefused(() -> join(FieldType.array(FieldType.STRING), FieldType.STRING), "ARRAY", "on()");
    FieldType duration = FieldType.logicalType(new NanosDuration());
    assertRefused(() -> join(duration, duration), "duration", "on()");
    assertRefused(() -> join(DATE, FieldType.DATETIME), "date", "DATETIME", "Convert");
    assertRefused(() -> join(FieldType.BOOLEAN, FieldType.STRING), "BOOLEAN", "STRING", "on()");
    assertRefused(() -> join(FieldType.STRING, FieldType.DECIMAL), "withNormalize");
  }

  private void join(FieldType left, FieldType right) {
    keyedBy(left).apply(RowJoin.inner(keyedBy(right)).on("k"));
  }
}
