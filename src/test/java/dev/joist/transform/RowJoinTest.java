package dev.joist.transform;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.Assert.assertThrows;

import dev.joist.OnEveryRunner;
import dev.joist.job.Cardinality;
import dev.joist.job.Normalization;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.beam.sdk.schemas.JavaFieldSchema;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.annotations.DefaultSchema;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.testing.TestPipeline;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.junit.Rule;
import org.junit.Test;
import org.junit.experimental.categories.Category;

/** What needs no runner is in {@link RowJoinRulesTest}. */
@Category(OnEveryRunner.class)
public class RowJoinTest {
  private static final Schema ORDER =
      Schema.builder().addNullableStringField("customer").addStringField("name").build();
  private static final Schema CUSTOMER =
      Schema.builder().addStringField("name").addNullableInt64Field("id").build();

  @Rule public final TestPipeline pipeline = TestPipeline.fromOptions(JoinTest.options());

  /** An element that has a schema, but is no row. */
  @DefaultSchema(JavaFieldSchema.class)
  public static class Vip {
    public int id;

    static Vip of(int id) {
      Vip vip = new Vip();
      vip.id = id;
      return vip;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Vip vip && vip.id == id;
    }

    @Override
    public int hashCode() {
      return id;
    }
  }

  private static Row row(Schema schema, Object... values) {
    return Row.withSchema(schema).addValues(Arrays.asList(values)).build();
  }

  private PCollection<Row> rows(String name, Row... rows) {
    return pipeline.apply(name, Create.of(List.of(rows)).withRowSchema(rows[0].getSchema()));
  }

  @Test
  public void rowsAreJoinedAsTheCommandJoinsThem() {
    Row pen = row(ORDER, "007", "pen");
    Row ink = row(ORDER, "8", "ink");
    Row cap = row(ORDER, null, "cap");
    PCollection<Row> orders = rows("Orders", pen, ink, cap, cap);
    PCollection<Row> customers =
        rows(
            "Customers",
            row(CUSTOMER, "Ann", 7L),
            row(CUSTOMER, "Bo", 9L),
            row(CUSTOMER, "Cy", null),
            row(CUSTOMER, "Di", null));
    PCollection<Vip> vips =
        pipeline
            .apply("Ids", Create.of(8, 8))
            .apply(MapElements.into(TypeDescriptor.of(Vip.class)).via(Vip::of));
    Schema both =
        Schema.builder()
            .addNullableStringField("customer")
            .addNullableStringField("name")
            .addNullableStringField("name_right")
            .build();

    PAssert.that(
            orders.apply(
                RowJoin.full(customers)
                    .on("customer", "id")
                    .withNormalize(Set.of(Normalization.NUMBER))
                    .withExpect(Cardinality.ONE_TO_ONE)))
        .containsInAnyOrder(
            row(both, "007", "pen", "Ann"),
            row(both, "8", "ink", null),
            row(both, null, "cap", null),
            row(both, null, "cap", null),
            row(both, "9", null, "Bo"),
            row(both, null, null, "Cy"),
            row(both, null, null, "Di"));
    PAssert.that(orders.apply(RowJoin.anti(vips).on("customer", "id").withBroadcastRight()))
        .containsInAnyOrder(pen, cap, cap);
    pipeline.run().waitUntilFinish();
  }

  @Test
  public void aFailedExpectationNamesTheKey() {
    PCollection<Row> customers =
        rows("Customers", row(CUSTOMER, "Ann", 70L), row(CUSTOMER, "ANN", 70L));
    rows("Orders", row(ORDER, "70", "Ann"))
        .apply(
            RowJoin.left(customers)
                .on("customer", "id")
                .on("name")
                .withNormalize(Set.of(Normalization.CASE))
                .withExpect(Cardinality.MANY_TO_ONE));

    Exception failure = assertThrows(Exception.class, () -> pipeline.run().waitUntilFinish());
    assertThat(
        ExceptionUtils.getStackTrace(failure),
        containsString("the key \"70\", \"ann\" has 2 values on the right"));
  }
}
