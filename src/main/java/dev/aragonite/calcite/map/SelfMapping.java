package dev.aragonite.calcite.map;

import java.util.List;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;

/** A dialect's typed function or cast, which needs no convertlet. */
public interface SelfMapping {
  RexNode call(RexBuilder builder, List<RexNode> operands);
}
