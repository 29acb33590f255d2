package dev.aragonite.it.benchmark;

import java.util.function.Function;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlNode;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Generated SQL, from SqlNode to RelRoot, at a size and at ten times that size. */
@State(Scope.Thread)
public class ShapeBenchmark {
  @Param public Engine engine;
  @Param public Shape shape;

  @Param({"1", "10"})
  public int multiple;

  private Function<SqlNode, RelRoot> converter;
  private SqlNode query;

  @Setup
  public void createConverter() {
    converter = new Host().converter(engine);
  }

  @Setup(Level.Invocation)
  public void parse() {
    query = Host.parse(shape.sql(multiple));
  }

  @Benchmark
  public RelDataType shape(Meter meter) throws Exception {
    return meter.measure(() -> converter.apply(query).rel.getRowType());
  }
}
