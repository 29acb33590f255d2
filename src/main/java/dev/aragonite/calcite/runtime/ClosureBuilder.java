package dev.aragonite.calcite.runtime;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexLambdaRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeName;

/** Builds the expression that makes a {@link Closure}. */
public final class ClosureBuilder {
  private final RexBuilder builder;
  private final RelDataType any;
  private final RexLambdaRef frame;

  public ClosureBuilder(RexBuilder builder) {
    this.builder = builder;
    this.any = builder.getTypeFactory().createSqlType(SqlTypeName.ANY);
    this.frame = new RexLambdaRef(0, "frame", any);
  }

  /** One of a list of values, such as a generator's row. */
  public static RexNode valueAt(
      RexBuilder builder, RexNode values, int position, RelDataType type) {
    RexNode index = builder.makeExactLiteral(BigDecimal.valueOf(position));
    return RuntimeFunction.call(builder, Closure.class, "VALUE_AT", type, List.of(values, index));
  }

  /** How the body reads a value: the captured ones come first, and then the arguments. */
  public RexNode read(int position, RelDataType type) {
    return valueAt(builder, frame, position, type);
  }

  public RexNode build(RexNode body, List<RexNode> captured) {
    RelDataType value = builder.getTypeFactory().createTypeWithNullability(any, true);
    List<RexNode> operands = new ArrayList<>();
    operands.add(
        builder.makeLambdaCall(
            RuntimeFunction.call(builder, Closure.class, "BOXED", value, List.of(body)),
            List.of(frame)));
    operands.addAll(captured);
    return RuntimeFunction.call(builder, Closure.class, "CLOSURE", any, operands);
  }
}
