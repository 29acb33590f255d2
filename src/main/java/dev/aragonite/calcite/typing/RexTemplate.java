package dev.aragonite.calcite.typing;

import java.util.stream.IntStream;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/**
 * What a convertlet makes of a call, with input references where the operands go.
 *
 * @param plain whether the body is one call over all the operands, in their order
 * @param builder the class of the builder that made it, as a subclass may build otherwise
 */
public record RexTemplate(RexNode body, boolean plain, Class<?> builder) {
  public static RexTemplate of(RexNode body, int operandCount, RexBuilder builder) {
    boolean plain =
        body instanceof RexCall call
            && call.getKind() != SqlKind.CAST
            && call.operands.size() == operandCount
            && IntStream.range(0, operandCount)
                .allMatch(
                    i -> call.operands.get(i) instanceof RexInputRef slot && slot.getIndex() == i);
    return new RexTemplate(body, plain, builder.getClass());
  }
}
