package dev.aragonite.calcite.map;

import com.google.common.collect.ImmutableList;
import dev.aragonite.calcite.typing.CalciteTyping;
import dev.aragonite.calcite.typing.Convertlets;
import dev.aragonite.calcite.typing.RexTemplate;
import dev.aragonite.calcite.typing.UnlikeNumbers;
import dev.aragonite.calcite.typing.WideDecimals;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.Call;
import dev.aragonite.expression.Cast;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.GetField;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.OperatorCall;
import dev.aragonite.expression.Parameter;
import dev.aragonite.expression.SortOrder;
import dev.aragonite.expression.SwitchOperator;
import dev.aragonite.expression.SyntaxOperand;
import dev.aragonite.expression.builtin.Lambda;
import dev.aragonite.expression.builtin.LambdaVariable;
import dev.aragonite.expression.builtin.Let;
import dev.aragonite.expression.unresolved.CallClause;
import dev.aragonite.expression.window.WindowExpression;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.TreeNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLambdaRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlBinaryOperator;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Turns resolved expressions into Calcite's. Each result has the type that analysis gave it. */
public final class ExpressionMapper {
  private final CalciteTyping typing;
  private final RexBuilder builder;
  private final SqlToRelConverter.Config config;
  private final RexCalls calls;
  private boolean marksImplicitCasts;

  /** How many expressions have been mapped; tells the size of an operand. */
  private int mapped;

  private int depth;

  /** The links of the chains that are being mapped, from the bottom up. */
  private @Nullable IdentityHashMap<Expression, Link> links;

  private record Link(RexNode node, int size) {}

  public ExpressionMapper(
      CalciteTyping typing, RexBuilder builder, SqlToRelConverter.Config config) {
    this.typing = typing;
    this.builder = builder;
    this.config = config;
    this.calls = new RexCalls(builder, typing.types());
  }

  public RexNode map(Expression expression, RexInputs inputs) {
    mapped++;
    if (expression instanceof AttributeReference) {
      return inputs.map(expression);
    } else if (expression instanceof Literal literal) {
      return typing.literals().of(literal);
    } else if (expression instanceof Cast cast) {
      return cast(cast, inputs);
    } else if (expression instanceof OperatorCall call) {
      Link link = links == null ? null : links.get(expression);
      if (link != null) {
        mapped += link.size - 1;
        return link.node;
      }
      RexNode node =
          ++depth % TreeNode.CHAIN_DEPTH == 0
              ? chain(expression, inputs)
              : call(expression, call, inputs);
      depth--;
      return node;
    } else if (expression instanceof Alias
        || expression instanceof SortOrder
        || expression instanceof CallClause) {
      return map(expression.children().get(0), inputs);
    } else if (expression instanceof Parameter parameter) {
      return builder.makeDynamicParam(parameter.dataType(), parameter.index());
    } else if (expression instanceof GetField field) {
      RexNode access = builder.makeFieldAccess(map(field.child(), inputs), field.ordinal());
      return calls.withType(access, field.dataType());
    } else if (expression instanceof WindowExpression window) {
      return new WindowCallMapper(this, typing, builder, inputs).map(window);
    } else if (expression instanceof Lambda lambda) {
      return lambda(lambda, inputs);
    } else if (expression instanceof Let let) {
      return let(let.children(), inputs);
    } else if (BuiltinMapper.maps(expression)) {
      return new BuiltinMapper(this, builder).map(expression, inputs);
    } else if (expression instanceof SyntaxOperand) {
      // A template has the keyword built in and never reads this slot.
      return builder.makeLiteral(false);
    }
    return inputs.map(expression);
  }

  /** Maps {@code a + b + c} from the left, so that no link has to recurse into the one before. */
  private RexNode chain(Expression last, RexInputs inputs) {
    Deque<Expression> pending = new ArrayDeque<>();
    for (Expression link = last.children().isEmpty() ? last : last.children().get(0);
        isLink(link);
        link = link.children().get(0)) {
      pending.push(link);
    }
    IdentityHashMap<Expression, Link> outer = links;
    IdentityHashMap<Expression, Link> done = new IdentityHashMap<>();
    links = done;
    int before = mapped;
    for (Expression link : pending) {
      RexNode node = map(link, inputs);
      done.put(link, new Link(node, mapped - before));
      mapped = before;
    }
    RexNode node = call(last, (OperatorCall) last, inputs);
    links = outer;
    return node;
  }

  private static boolean isLink(Expression node) {
    return node instanceof Cast
        || (node instanceof Call call
            && (call.operator() instanceof SqlBinaryOperator
                || call.operator() instanceof SelfMapping)
            && !call.children().isEmpty());
  }

  ImmutableList<RexNode> mapAll(List<Expression> expressions, RexInputs inputs) {
    int size = expressions.size();
    if (size == 1) {
      return ImmutableList.of(map(expressions.get(0), inputs));
    } else if (size == 2) {
      return ImmutableList.of(map(expressions.get(0), inputs), map(expressions.get(1), inputs));
    }
    ImmutableList.Builder<RexNode> nodes = ImmutableList.builderWithExpectedSize(size);
    for (int i = 0; i < size; i++) {
      nodes.add(map(expressions.get(i), inputs));
    }
    return nodes.build();
  }

  private RexNode call(Expression call, OperatorCall typed, RexInputs inputs) {
    SqlOperator operator = typed.operator();
    if (operator == SqlStdOperatorTable.JSON_TYPE_OPERATOR
        && !config.isAddJsonTypeOperatorEnabled()) {
      return calls.withType(map(call.children().get(0), inputs), call.dataType());
    }
    if (operator instanceof SelfMapping own) {
      return own.call(builder, mapAll(call.children(), inputs));
    }
    int before = mapped;
    if (comparesWideDecimals(call, operator)) {
      return inHostsTypes(call, typed, inputs);
    } else if (RexCalls.builds(call, operator) && !typing.convertlets().isOverridden(operator)) {
      List<RexNode> operands = mapOperands(call, call.children(), inputs);
      RelDataType type = call.dataType();
      RexNode result = calls.build(operator, type, operands, config.getInSubQueryThreshold());
      return SharedOperands.isBloated(result, operands, mapped - before)
          ? SharedOperands.pack(
              builder, operands, slots -> calls.build(operator, type, slots, Integer.MAX_VALUE))
          : result;
    }
    Convertlets.Conversion conversion = typing.convertlets().of(call, typed, builder);
    RexTemplate template = conversion.template();
    List<RexNode> operands = mapOperands(call, conversion.operands(), inputs);
    if (template.plain()) {
      return ((RexCall) template.body()).clone(call.dataType(), operands);
    }
    return expand(operands, before, slots -> calls.fill(template.body(), slots));
  }

  private RexNode let(List<Expression> parts, RexInputs inputs) {
    int before = mapped;
    return expand(
        mapAll(Util.skipLast(parts), inputs),
        before,
        slots -> map(Util.last(parts), use -> slots.get(((LambdaVariable) use).level())));
  }

  /** A formula over operands, whose mapping began when so many expressions had been mapped. */
  private RexNode expand(
      List<RexNode> operands, int before, Function<List<RexNode>, RexNode> formula) {
    RexNode result = formula.apply(operands);
    return SharedOperands.isBloated(result, operands, mapped - before)
        ? SharedOperands.pack(builder, operands, formula)
        : result;
  }

  /** The operands of a call or of a subquery's comparison, with no parameter cut. */
  List<RexNode> mapOperands(Expression call, List<Expression> operands, RexInputs inputs) {
    if (!call.contains(NodeKind.PARAMETER) || !comparesOrJoinsText(call)) {
      return mapAll(operands, inputs);
    }
    return operands.stream()
        .map(
            operand ->
                operand instanceof Parameter parameter && TextParameters.isBounded(parameter)
                    ? TextParameters.whole(parameter, builder)
                    : map(operand, inputs))
        .toList();
  }

  private static boolean comparesOrJoinsText(Expression call) {
    return SqlTypeUtil.isBoolean(call.dataType())
        || (call instanceof OperatorCall typed
            && (typed.operator() == SqlStdOperatorTable.CONCAT
                || typed.operator() == SwitchOperator.INSTANCE));
  }

  private boolean comparesWideDecimals(Expression call, SqlOperator operator) {
    List<Expression> operands = call.children();
    return operands.size() > 1
        && isWide(operands.get(0))
        && isWide(operands.get(1))
        && (SqlTypeUtil.isBoolean(call.dataType()) || operator == SwitchOperator.INSTANCE);
  }

  private boolean isWide(Expression value) {
    return WideDecimals.isWide(value.dataType(), builder.getTypeFactory());
  }

  /** The host never sees the type in which analysis compared the operands. */
  private RexNode inHostsTypes(Expression call, OperatorCall typed, RexInputs inputs) {
    SqlOperator operator = typed.operator();
    Convertlets.Conversion conversion =
        RexCalls.builds(call, operator) ? null : typing.convertlets().of(call, typed, builder);
    List<Expression> operands = conversion == null ? call.children() : conversion.operands();
    int before = mapped;
    return expand(
        mapAll(Nodes.map(operands, this::withoutWideType), inputs),
        before,
        slots ->
            calls.withType(
                new UnlikeNumbers(builder)
                    .in(
                        conversion == null
                            ? calls.build(operator, call.dataType(), slots, Integer.MAX_VALUE)
                            : calls.fill(conversion.template().body(), slots),
                        slots),
                call.dataType()));
  }

  private Expression withoutWideType(Expression operand) {
    if (!isWide(operand)) {
      return operand;
    } else if (operand instanceof Literal literal && literal.value() == null) {
      return Literal.nullOf(typing.types().of(SqlTypeName.TINYINT), typing.types());
    }
    return operand instanceof Cast cast && SqlTypeUtil.isExactNumeric(cast.child().dataType())
        ? cast.child()
        : operand;
  }

  private RexNode cast(Cast cast, RexInputs inputs) {
    if (cast.implementation() instanceof SelfMapping own) {
      return own.call(builder, mapAll(cast.children(), inputs));
    }
    boolean safe = cast.mode() == Cast.Mode.SAFE;
    SqlOperator operator = safe ? SqlLibraryOperators.SAFE_CAST : SqlStdOperatorTable.CAST;
    RelDataType type = cast.dataType();
    if (typing.convertlets().isOverridden(operator) && SqlTypeUtil.isAtomic(type)) {
      Convertlets.Conversion conversion = typing.convertlets().of(cast, operator, builder);
      return calls.fill(conversion.template().body(), mapAll(conversion.operands(), inputs));
    }
    RexNode widened =
        cast.child() instanceof Literal literal ? typing.literals().widened(literal, type) : null;
    if (marksImplicitCasts
        && cast.mode() == Cast.Mode.IMPLICIT
        && (widened == null || SqlTypeUtil.isDecimal(type))
        && ImplicitCasts.canMark(type)
        && ImplicitCasts.canMark(cast.child().dataType())) {
      return ImplicitCasts.marked(map(cast.child(), inputs), type, builder);
    }
    return widened == null ? calls.cast(map(cast.child(), inputs), type, safe) : widened;
  }

  /** Notes a table that the statement reads or writes. */
  void meet(RelOptTable table) {
    marksImplicitCasts |= table.unwrap(ImplicitCasts.Wanted.class) != null;
  }

  private RexNode lambda(Lambda lambda, RexInputs inputs) {
    List<RexLambdaRef> variables = new ArrayList<>();
    Map<Integer, RexLambdaRef> byLevel = new HashMap<>();
    for (LambdaVariable variable : lambda.variables()) {
      RexLambdaRef reference =
          new RexLambdaRef(variables.size(), variable.name(), variable.dataType());
      variables.add(reference);
      byLevel.put(variable.level(), reference);
    }
    RexInputs inBody =
        leaf -> {
          RexNode own = leaf instanceof LambdaVariable use ? byLevel.get(use.level()) : null;
          return own == null ? inputs.map(leaf) : own;
        };
    return builder.makeLambdaCall(map(lambda.child(), inBody), variables);
  }
}
