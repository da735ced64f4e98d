package dev.joist.source.delta;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.engine.ExpressionHandler;
import io.delta.kernel.engine.JsonHandler;
import io.delta.kernel.engine.ParquetHandler;
import io.delta.kernel.expressions.Expression;
import io.delta.kernel.expressions.ExpressionEvaluator;
import io.delta.kernel.expressions.Literal;
import io.delta.kernel.expressions.Predicate;
import io.delta.kernel.expressions.PredicateEvaluator;
import io.delta.kernel.types.BooleanType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.StructType;
import java.util.Arrays;

/**
 * What the kernel needs to replay a log. Its own engine would bring Hadoop and a second Parquet
 * reader.
 */
record ReadOnlyEngine(LogStorage getFileSystemClient) implements Engine, ExpressionHandler {
  @Override
  public JsonHandler getJsonHandler() {
    return new ActionFiles(getFileSystemClient);
  }

  @Override
  public ParquetHandler getParquetHandler() {
    return new ActionFiles(getFileSystemClient);
  }

  @Override
  public ExpressionHandler getExpressionHandler() {
    return this;
  }

  /** A scan with no filter evaluates one expression: the table's path, as a literal. */
  @Override
  public ExpressionEvaluator getEvaluator(StructType input, Expression expression, DataType type) {
    JsonNode text = TextNode.valueOf((String) ((Literal) expression).getValue());
    return new ExpressionEvaluator() {
      @Override
      public ColumnVector eval(ColumnarBatch batch) {
        return new JsonVector(type, batch.getSize(), row -> text);
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public PredicateEvaluator getPredicateEvaluator(StructType input, Predicate predicate) {
    throw new UnsupportedOperationException("The kernel is given no filter");
  }

  @Override
  public ColumnVector createSelectionVector(boolean[] values, int from, int to) {
    boolean[] own = Arrays.copyOfRange(values, from, to);
    return new JsonVector(BooleanType.BOOLEAN, own.length, row -> BooleanNode.valueOf(own[row]));
  }
}
