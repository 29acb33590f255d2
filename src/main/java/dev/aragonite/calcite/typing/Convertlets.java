package dev.aragonite.calcite.typing;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Call;
import dev.aragonite.expression.Cast;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.OperatorCall;
import dev.aragonite.expression.SwitchOperator;
import dev.aragonite.expression.SyntaxOperand;
import dev.aragonite.expression.aggregate.AggregateCall;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql2rel.SqlRexConvertlet;
import org.apache.calcite.sql2rel.SqlRexConvertletTable;
import org.apache.calcite.sql2rel.StandardConvertletTable;
import org.apache.calcite.util.Util;

/** Runs the host's convertlets on typed calls: once for a signature where that is safe. */
public final class Convertlets {
  /** A template, and the expressions that fill its slots. */
  public record Conversion(RexTemplate template, List<Expression> operands) {}

  /** A table that can say at once where it differs from the standard one. */
  public interface Amended extends SqlRexConvertletTable {
    boolean overrides(SqlOperator operator);
  }

  private static final Object WINDOWED = new Object();

  private final CalciteTyping typing;
  private final SqlRexConvertletTable table;
  private final IdentityHashMap<SqlOperator, Boolean> overridden = new IdentityHashMap<>(2);

  Convertlets(CalciteTyping typing, SqlRexConvertletTable table) {
    this.typing = typing;
    this.table = table;
  }

  SqlRexConvertletTable table() {
    return table;
  }

  /** Whether the host converts the operator in a way of its own. */
  public boolean isOverridden(SqlOperator operator) {
    if (table instanceof Amended amended) {
      return amended.overrides(operator);
    }
    return table != StandardConvertletTable.INSTANCE
        && reachesConvertlets(operator)
        && overridden.computeIfAbsent(operator, this::differsFromStandard);
  }

  /** Stock Calcite expands some operators itself, so no convertlet expects them. */
  private static boolean reachesConvertlets(SqlOperator operator) {
    return switch (operator.getKind()) {
      case IN, NOT_IN, SOME, ALL, COALESCE, MULTISET_VALUE_CONSTRUCTOR -> false;
      default ->
          operator != SwitchOperator.INSTANCE && operator != SqlStdOperatorTable.JSON_TYPE_OPERATOR;
    };
  }

  private boolean differsFromStandard(SqlOperator operator) {
    SqlCall call =
        operator == SqlStdOperatorTable.CASE
            ? new SqlCase(SqlParserPos.ZERO, null, SqlNodeList.EMPTY, SqlNodeList.EMPTY, null)
            : new SqlBasicCall(operator, List.of(), SqlParserPos.ZERO);
    try {
      SqlRexConvertlet hosts = table.get(call);
      return hosts != null && hosts != StandardConvertletTable.INSTANCE.get(call);
    } catch (RuntimeException e) {
      // The table looks at operands to decide, so it must be asked about each call.
      return true;
    }
  }

  /** The conversion of a scalar call. */
  public Conversion of(Expression call, OperatorCall typed, RexBuilder builder) {
    SqlOperator operator = typed.operator();
    if (typed.implementation() instanceof Signature signature
        && !signature.readsValues()
        && !isOverridden(operator)) {
      RexTemplate template = signature.template(typing.scope());
      if (template == null || template.builder() != builder.getClass()) {
        template = run(call, operator, ShimOperands.View.TYPES, true, builder).template();
        signature.remember(typing.scope(), template);
      }
      return new Conversion(template, call.children());
    }
    return run(call, operator, ShimOperands.View.VALUES, true, builder);
  }

  /**
   * Refuses, while a statement is analysed, a time unit or keyword that only the convertlet finds
   * fault with. A signature that the memo keeps is tried once.
   */
  void check(Call call, Signature signature) {
    SqlOperator operator = call.operator();
    if (!signature.isChecked() && !isOverridden(operator)) {
      if (operator.getKind() == SqlKind.EXTRACT
          || call.children().stream().anyMatch(SyntaxOperand.class::isInstance)) {
        run(
            call,
            operator,
            ShimOperands.View.VALUES,
            true,
            new RexBuilder(typing.types().factory()));
      }
      signature.markChecked();
    }
  }

  /** The conversion of a cast, for a host that has its own. */
  public Conversion of(Cast cast, SqlOperator operator, RexBuilder builder) {
    return run(cast, operator, ShimOperands.View.VALUES, true, builder);
  }

  /** A window's function in terms of the aggregate functions that a window can compute. */
  public Conversion ofWindowed(AggregateCall call, boolean emptyFrame, RexBuilder builder) {
    SqlOperator function = call.function();
    if (isOverridden(function)) {
      return run(call, function, ShimOperands.View.VALUES, emptyFrame, builder);
    }
    MemoKey key = MemoKey.ofCall(WINDOWED, Overloads.of(function), call.children(), emptyFrame);
    if (key != null
        && typing.scope().recall(key) instanceof RexTemplate known
        && known.builder() == builder.getClass()) {
      return new Conversion(known, call.children());
    }
    Conversion conversion = run(call, function, ShimOperands.View.TYPES, emptyFrame, builder);
    if (key != null) {
      typing.scope().remember(key, conversion.template());
    }
    return conversion;
  }

  private Conversion run(
      Expression call,
      SqlOperator operator,
      ShimOperands.View view,
      boolean emptyGroup,
      RexBuilder builder) {
    try {
      return typing.withShim(
          shim -> {
            ShimOperands operands = new ShimOperands(shim, view);
            SqlNode node = write(call, operator, operands, shim);
            shim.setValidatedNodeType(node, call.dataType());
            RexNode body =
                new ConvertletContext(typing, table, shim, operands, builder, emptyGroup)
                    .convertExpression(node);
            body =
                operator == SqlStdOperatorTable.JSON_VALUE
                    ? JsonValues.returned(body, builder)
                    : body;
            if (body instanceof RexCall same
                && same.op == operator
                && call.nullable()
                && SqlTypeUtil.equalSansNullability(body.getType(), call.dataType())) {
              // Under a cast, the call would still say that it gives no NULL.
              body = same.clone(call.dataType(), same.operands);
            } else if (!body.getType().equals(call.dataType())) {
              body = builder.makeAbstractCast(call.dataType(), body, false);
            }
            List<Expression> leaves = operands.leaves();
            return new Conversion(RexTemplate.of(body, leaves.size(), builder), leaves);
          });
    } catch (RuntimeException | AssertionError e) {
      // A failed cast says only that an operand is not written as the convertlet expects.
      throw ErrorClass.UNSUPPORTED_FEATURE
          .at(call.origin(), "'" + call.prettyString() + "'")
          .withHelp(e instanceof ClassCastException ? null : Refusals.messageOf(e))
          .toException();
    }
  }

  private static SqlNode write(
      Expression call, SqlOperator operator, ShimOperands operands, Shim shim) {
    SqlBasicCall written = operands.call(operator, call.children());
    List<SqlNode> nodes = written.getOperandList();
    if (call instanceof Cast) {
      return operator.createCall(
          SqlParserPos.ZERO, nodes.get(0), SqlTypeUtil.convertTypeToSpec(call.dataType()));
    } else if (operator == SqlStdOperatorTable.CASE) {
      SqlNodeList conditions = new SqlNodeList(SqlParserPos.ZERO);
      SqlNodeList results = new SqlNodeList(SqlParserPos.ZERO);
      for (int i = 0; i < nodes.size() - 1; i++) {
        (i % 2 == 0 ? conditions : results).add(nodes.get(i));
      }
      return new SqlCase(SqlParserPos.ZERO, null, conditions, results, Util.last(nodes));
    }
    // NULLIF and its kind have no convertlet, but are replaced by another call.
    SqlNode expansion = operator.rewriteCall(shim, written);
    if (expansion != written) {
      shim.infer(expansion);
    }
    return expansion;
  }
}
