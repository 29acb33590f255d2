package dev.aragonite.engine.codegen;

import com.google.common.collect.Lists;
import dev.aragonite.calcite.parse.DeepStack;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.validate.SqlConformance;
import org.apache.calcite.util.Sarg;
import org.apache.calcite.util.Util;

/**
 * Moves parts of a large expression into methods of their own. Calcite writes all of an operator's
 * expressions into one method, which holds 64 KB, in time that grows with the square of its length.
 * A part is still computed only when its place in the expression is reached.
 */
final class Outlining {
  /** The number of calls and operands that one method should hold. */
  private static final int METHOD_SIZE = 200;

  private static final int SMALL = 6;

  /** Each part of a chain is a class within the one before, and compiles the slower for it. */
  private static final int LONGEST_CHAIN = 8;

  private static final int MAX_CHAIN = 64;

  private final RexBuilder rexBuilder;

  private final SqlConformance conformance;
  private final Map<String, Object> stash;

  Outlining(RexBuilder rexBuilder, SqlConformance conformance, Map<String, Object> stash) {
    this.rexBuilder = rexBuilder;
    this.conformance = conformance;
    this.stash = stash;
  }

  /** The columns of one projection. */
  List<RexNode> apply(List<RexNode> columns) {
    List<RexNode> result = DeepStack.runPure(() -> columns.stream().map(this::apply).toList());
    return size(result) <= METHOD_SIZE * 10
        ? result
        : result.stream().map(c -> size(c) > SMALL ? outline(c) : c).toList();
  }

  RexNode apply(RexNode expression) {
    if (!(expression instanceof RexCall call) || size(call) <= METHOD_SIZE) {
      return expression;
    } else if (call.isA(SqlKind.SEARCH)) {
      RexNode lookup =
          ValueSet.lookup(call.clone(call.getType(), apply(call.getOperands())), rexBuilder, stash);
      return lookup == null ? apply(RexUtil.expandSearch(rexBuilder, null, call)) : lookup;
    }
    List<RexNode> operands = call.getOperands().stream().map(this::apply).toList();
    if (size(operands) <= METHOD_SIZE) {
      return call.clone(call.getType(), operands);
    }
    return switch (call.getKind()) {
      case AND, OR, COALESCE -> inGroups(call, operands);
      case CASE ->
          inChain(
              call,
              size(operands) <= METHOD_SIZE * LONGEST_CHAIN
                  ? operands
                  : Nodes.map(operands, this::outlineIfHuge));
      default -> call.clone(call.getType(), operands.stream().map(this::outlineIfLarge).toList());
    };
  }

  /** {@code OR(a, b, c, d)} is {@code OR(OR(a, b), OR(c, d))}. */
  private RexNode inGroups(RexCall call, List<RexNode> operands) {
    RelDataType type = nullable(call.getType());
    List<RexNode> groups = new ArrayList<>();
    for (int start = 0, end; start < operands.size(); start = end) {
      end = endOfGroup(operands, start, 1);
      List<RexNode> group = operands.subList(start, end);
      groups.add(outline(group.size() == 1 ? group.get(0) : call.clone(type, group)));
    }
    if (groups.size() == 1) {
      return rexBuilder.makeAbstractCast(call.getType(), groups.get(0), false);
    }
    RexCall regrouped = call.clone(call.getType(), groups);
    return groups.size() < operands.size() ? apply(regrouped) : regrouped;
  }

  /** The later branches of a CASE are a CASE in its ELSE. */
  private RexNode inChain(RexCall call, List<RexNode> operands) {
    List<RexNode> branches = operands.subList(0, operands.size() - 1);
    List<List<RexNode>> groups = new ArrayList<>();
    for (int start = 0, end; start < branches.size(); start = end) {
      end = endOfGroup(branches, start, 2);
      groups.add(branches.subList(start, end));
    }
    RexNode rest = Util.last(operands);
    if (groups.size() > LONGEST_CHAIN
        && groups.size() < branches.size() / 4
        && RexUtil.isDeterministic(call)) {
      return byGroup(call, groups, rest);
    }
    Refusals.check("The number of parts that a CASE must be split into", groups.size(), MAX_CHAIN);
    for (List<RexNode> group : Lists.reverse(groups)) {
      rest = outline(call.clone(call.getType(), Nodes.concat(group, List.of(rest))));
    }
    return rest;
  }

  /** A CASE with a branch for each group, which tests the conditions of its group again. */
  private RexNode byGroup(RexCall call, List<List<RexNode>> groups, RexNode otherwise) {
    List<RexNode> operands = new ArrayList<>();
    for (List<RexNode> group : groups) {
      List<RexNode> tests = new ArrayList<>(group);
      for (int i = 1; i < tests.size(); i += 2) {
        tests.set(i, rexBuilder.makeLiteral(true));
      }
      tests.add(rexBuilder.makeLiteral(false));
      operands.add(outline(rexBuilder.makeCall(SqlStdOperatorTable.CASE, tests)));
      // If no earlier condition of the group holds, the last one does.
      List<RexNode> choice = Nodes.concat(Util.skipLast(group, 2), List.of(Util.last(group)));
      operands.add(
          outline(choice.size() == 1 ? choice.get(0) : call.clone(call.getType(), choice)));
    }
    operands.add(otherwise);
    return inChain(call, operands);
  }

  private static int endOfGroup(List<RexNode> operands, int start, int step) {
    int end = start + step;
    int size = size(operands.subList(start, end));
    while (end < operands.size()
        && (size += size(operands.subList(end, end + step))) <= METHOD_SIZE) {
      end += step;
    }
    return end;
  }

  /** Leaves room in a method for several branches. */
  private RexNode outlineIfHuge(RexNode operand) {
    return size(operand) > METHOD_SIZE / LONGEST_CHAIN ? outline(operand) : operand;
  }

  private RexNode outlineIfLarge(RexNode operand) {
    return size(operand) > SMALL ? outline(operand) : operand;
  }

  /** The expression in a method of its own, whatever its size. */
  RexNode outline(RexNode expression) {
    return expression instanceof RexCall
        ? OutlinedCall.of(expression, rexBuilder, conformance)
        : expression;
  }

  private RelDataType nullable(RelDataType type) {
    return rexBuilder.getTypeFactory().createTypeWithNullability(type, true);
  }

  private static int size(List<RexNode> expressions) {
    int size = 0;
    for (RexNode expression : expressions) {
      size += size(expression);
    }
    return size;
  }

  private static int size(RexNode expression) {
    if (expression instanceof RexCall call) {
      return 1 + size(call.getOperands());
    }
    // Calcite writes a comparison for each range of a SEARCH.
    return expression instanceof RexLiteral literal && literal.getValue() instanceof Sarg<?> sarg
        ? 3 * sarg.rangeSet.asRanges().size()
        : 1;
  }
}
