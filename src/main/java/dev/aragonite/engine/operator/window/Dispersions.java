package dev.aragonite.engine.operator.window;

import dev.aragonite.engine.codegen.Dispersion;
import dev.aragonite.engine.codegen.Moments;
import java.math.RoundingMode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** A {@link Dispersion} over the frames of one partition. */
final class Dispersions {
  private final Dispersion dispersion;
  private final FrameTree moments;

  Dispersions(RexCall call, Partition partition, RoundingMode rounding) {
    this.dispersion = Dispersion.of(call.getKind(), call.getType(), rounding);
    this.moments =
        new FrameTree(
            partition.size(),
            row -> {
              Object first = partition.value(row, call.getOperands().get(0));
              Object last = partition.value(row, Util.last(call.getOperands()));
              return first == null || last == null ? null : dispersion.moments(first, last);
            },
            (left, right) -> ((Moments) left).plus((Moments) right));
  }

  @Nullable Object of(Frame frame) {
    return dispersion.value((Moments) moments.of(frame));
  }
}
