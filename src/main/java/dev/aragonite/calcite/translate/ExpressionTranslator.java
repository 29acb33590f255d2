package dev.aragonite.calcite.translate;

import static java.util.Objects.requireNonNull;

import dev.aragonite.calcite.compat.LaterFeatures;
import dev.aragonite.calcite.syntax.Construct;
import dev.aragonite.calcite.typing.ParsedWords;
import dev.aragonite.calcite.typing.SqlLiterals;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.ErrorExpression;
import dev.aragonite.expression.ExprId;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.NamedArgument;
import dev.aragonite.expression.Parameter;
import dev.aragonite.expression.SortOrder;
import dev.aragonite.expression.SwitchOperator;
import dev.aragonite.expression.SyntaxOperand;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.UnresolvedField;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.aggregate.GroupingConstruct;
import dev.aragonite.expression.builtin.Lambda;
import dev.aragonite.expression.builtin.LambdaVariable;
import dev.aragonite.expression.unresolved.Malformed;
import dev.aragonite.expression.unresolved.UnresolvedMeasure;
import dev.aragonite.expression.unresolved.UnresolvedStar;
import dev.aragonite.expression.window.WindowSpec;
import dev.aragonite.tree.FixedList;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlBinaryOperator;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLambda;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.fun.SqlLiteralChainOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** Gives the parser's expressions our shape. It looks nothing up, and changes no node. */
public final class ExpressionTranslator {
  private final Translation translation;
  private final CallTranslator calls;
  private final WindowTranslator windows;

  /** How many CASEs with a value have been met; tells whether one holds another. */
  private int switches;

  /**
   * Within a simple CASE, whose value the parser has put in each test: one source for each call.
   */
  private @Nullable IdentityHashMap<SqlCall, Origin> sources;

  public ExpressionTranslator(Translation translation) {
    this.translation = translation;
    this.calls = new CallTranslator(translation, this);
    this.windows = new WindowTranslator(translation, this);
  }

  public Expression translate(SqlNode node) {
    if (node instanceof SqlIdentifier identifier) {
      return name(identifier);
    } else if (node instanceof SqlLiteral literal) {
      return literal(literal, translation.origin(node));
    } else if (node instanceof SqlCall call) {
      translation.enter();
      Expression subquery = translation.subquery(call);
      Expression result = subquery == null ? call(call) : subquery;
      translation.leave();
      return result;
    } else if (node instanceof SqlDynamicParam parameter) {
      RelDataType unknown = translation.types().factory().createUnknownType();
      return new Parameter(
          translation.origin(node),
          parameter.getIndex(),
          translation.types().withNullability(unknown, true));
    } else if (node instanceof SqlNodeList list) {
      return UnresolvedFunction.of(translation.origin(node), SqlStdOperatorTable.ROW, all(list));
    }
    return syntax(node);
  }

  /** A key of ORDER BY, with its direction and the place of NULLs. */
  public SortOrder sortOrder(SqlNode key) {
    SqlNode value = key;
    SortOrder.Nulls nulls = SortOrder.Nulls.DEFAULT;
    if (value.getKind() == SqlKind.NULLS_FIRST || value.getKind() == SqlKind.NULLS_LAST) {
      nulls = value.getKind() == SqlKind.NULLS_FIRST ? SortOrder.Nulls.FIRST : SortOrder.Nulls.LAST;
      value = ((SqlCall) value).operand(0);
    }
    boolean descending = value.getKind() == SqlKind.DESCENDING;
    if (descending) {
      value = ((SqlCall) value).operand(0);
    }
    return new SortOrder(translation.origin(key), translate(value), descending, nulls);
  }

  public WindowSpec window(SqlWindow window) {
    return windows.specification(window);
  }

  List<Expression> all(List<? extends SqlNode> nodes) {
    Expression[] translated = new Expression[nodes.size()];
    for (int i = 0; i < translated.length; i++) {
      translated[i] = translate(nodes.get(i));
    }
    return FixedList.wrap(translated);
  }

  Expression syntax(SqlNode node) {
    return new SyntaxOperand(translation.origin(node), ParsedWords.of(node), translation.types());
  }

  private Expression name(SqlIdentifier identifier) {
    Origin origin = translation.origin(identifier);
    List<String> parts = identifier.names;
    int last = parts.size() - 1;
    if (identifier.isStar()) {
      return new UnresolvedStar(origin, parts.subList(0, last));
    }
    boolean quoted = identifier.isComponentQuoted(last);
    return new UnresolvedAttribute(origin, parts, quoted);
  }

  private Expression literal(SqlLiteral literal, Origin origin) {
    Expression value = SqlLiterals.read(literal, origin, translation.types());
    return value instanceof ErrorExpression error
        ? new Malformed(requireNonNull(error.diagnostic()))
        : value;
  }

  private Expression call(SqlCall call) {
    Origin origin =
        sources == null
            ? translation.origin(call)
            : sources.computeIfAbsent(call, translation::origin);
    Construct construct = Construct.of(call);
    if (construct != null) {
      return new ConstructTranslator(translation).expression(construct, call);
    }
    return switch (call.getKind()) {
      case AND, OR -> UnresolvedFunction.of(origin, call.getOperator(), terms(call));
      case CASE -> caseWhen((SqlCase) call, origin);
      case IN, NOT_IN, SOME, ALL ->
          UnresolvedFunction.of(
              origin,
              call.getOperator(),
              Nodes.concat(FixedList.of(translate(call.operand(0))), items(call.operand(1))));
      case OVER -> windows.over(call, calls.aggregate(call.operand(0), true));
      case FILTER, WITHIN_GROUP, WITHIN_DISTINCT, IGNORE_NULLS, RESPECT_NULLS ->
          calls.aggregate(call, false).withOrigin(origin);
      case DOT -> field(call, origin);
      case LITERAL_CHAIN -> chain(call, origin);
      case LAMBDA -> lambda((SqlLambda) call, origin);
      case ARGUMENT_ASSIGNMENT ->
          new NamedArgument(
              origin, call.<SqlIdentifier>operand(1).getSimple(), translate(call.operand(0)));
      case AS -> alias(call);
      case ROLLUP, CUBE, GROUPING_SETS ->
          new GroupingConstruct(
              origin,
              GroupingConstruct.Form.valueOf(call.getKind().name()),
              all(call.getOperandList()));
      case DEFAULT -> syntax(call);
      case MEASURE -> new UnresolvedMeasure(origin, translate(call.operand(0)));
      case NEW_SPECIFICATION -> translate(call.operand(0));
      default ->
          isLink(call) && isLink(call.operand(0))
              ? links(call, origin)
              : LaterFeatures.isColonPath(call) ? path(call, origin) : calls.function(call, origin);
    };
  }

  private static boolean isLink(SqlNode node) {
    return node instanceof SqlCall call
        && call.getOperator() instanceof SqlBinaryOperator operator
        && (node.isA(SqlKind.BINARY_ARITHMETIC) || operator == SqlStdOperatorTable.CONCAT);
  }

  /** {@code a + b - c} or {@code a || b || c}, which keeps its nesting, but without recursion. */
  private Expression links(SqlCall last, Origin origin) {
    Deque<SqlCall> links = new ArrayDeque<>();
    Expression value = null;
    for (SqlCall link = last; value == null; ) {
      translation.enter();
      links.push(link);
      SqlNode left = link.operand(0);
      value = isLink(left) ? translation.subquery(left) : translate(left);
      link = value == null ? (SqlCall) left : link;
    }
    for (SqlCall link : links) {
      Origin at = link == last ? origin : translation.origin(link);
      value = UnresolvedFunction.of(at, link.getOperator(), value, translate(link.operand(1)));
      translation.leave();
    }
    return value;
  }

  Alias alias(SqlCall as) {
    String name = as.<SqlIdentifier>operand(1).getSimple();
    return new Alias(translation.origin(as), translate(as.operand(0)), name, ExprId.next());
  }

  private List<Expression> items(SqlNode list) {
    return list instanceof SqlNodeList items ? all(items) : List.of(translate(list));
  }

  /** The parser nests a chain as deep as it is long, so this does not recurse. */
  private List<Expression> terms(SqlCall chain) {
    List<Expression> terms = new ArrayList<>();
    Deque<SqlNode> pending = new ArrayDeque<>();
    pending.push(chain);
    while (!pending.isEmpty()) {
      SqlNode next = pending.pop();
      if (next instanceof SqlCall call && call.getOperator() == chain.getOperator()) {
        List<SqlNode> operands = call.getOperandList();
        for (int i = operands.size() - 1; i >= 0; i--) {
          pending.push(operands.get(i));
        }
      } else {
        terms.add(translate(next));
      }
    }
    return terms;
  }

  private Expression caseWhen(SqlCase call, Origin origin) {
    SqlNodeList conditions = call.getWhenOperands();
    List<Expression> operands = new ArrayList<>(conditions.size() * 2 + 2);
    SqlNode repeated = repeatedValue(conditions);
    boolean nested = false;
    IdentityHashMap<SqlCall, Origin> outer = sources;
    if (outer == null
        && conditions.size() > 1
        && testOneCall(conditions.get(0), conditions.get(1))) {
      sources = new IdentityHashMap<>();
    }
    if (repeated != null) {
      int before = ++switches;
      Expression value = translate(repeated);
      nested = switches > before;
      if (nested) {
        operands.add(value);
      }
    } else if (call.getValueOperand() != null) {
      operands.add(translate(call.getValueOperand()));
    }
    SqlOperator operator = operands.isEmpty() ? SqlStdOperatorTable.CASE : SwitchOperator.INSTANCE;
    for (int i = 0; i < conditions.size(); i++) {
      SqlNode condition = conditions.get(i);
      operands.add(translate(nested ? ((SqlCall) condition).operand(1) : condition));
      operands.add(translate(call.getThenOperands().get(i)));
    }
    sources = outer;
    SqlNode otherwise = call.getElseOperand();
    operands.add(
        translate(otherwise == null ? SqlLiteral.createNull(call.getParserPosition()) : otherwise));
    return UnresolvedFunction.of(origin, operator, operands);
  }

  private static boolean testOneCall(SqlNode first, SqlNode second) {
    return first.isA(SqlKind.COMPARISON)
        && second.isA(SqlKind.COMPARISON)
        && ((SqlCall) first).operand(0) instanceof SqlCall value
        && value == ((SqlCall) second).operand(0);
  }

  /** The call that the parser has put on the left of each of several conditions, or null. */
  private static @Nullable SqlNode repeatedValue(SqlNodeList conditions) {
    SqlNode value = null;
    for (SqlNode condition : conditions) {
      if (condition.getKind() != SqlKind.EQUALS
          || (value != null && value != ((SqlCall) condition).operand(0))) {
        return null;
      }
      value = ((SqlCall) condition).operand(0);
    }
    return conditions.size() > 1 && value instanceof SqlCall ? value : null;
  }

  private Expression field(SqlCall dot, Origin origin) {
    if (dot.operand(1) instanceof SqlIdentifier name && !name.isStar()) {
      Expression value = translate(dot.operand(0));
      for (String part : name.names) {
        value = new UnresolvedField(origin, value, part);
      }
      return value;
    }
    return new Malformed(ErrorClass.UNSUPPORTED_FEATURE.at(origin, "'" + dot + "'"));
  }

  /** {@code value:a.b[0]} is an item of an item of an item. */
  private Expression path(SqlCall colon, Origin origin) {
    Expression value = translate(colon.operand(0));
    for (SqlNode step : colon.<SqlNodeList>operand(1)) {
      Expression key =
          step instanceof SqlIdentifier name
              ? Literal.of(name.getSimple(), translation.types())
              : translate(step);
      value = UnresolvedFunction.of(origin, SqlStdOperatorTable.ITEM, value, key);
    }
    return value;
  }

  private Expression chain(SqlCall chain, Origin origin) {
    List<SqlNode> pieces = chain.getOperandList();
    for (int i = 1; i < pieces.size(); i++) {
      int line = pieces.get(i).getParserPosition().getLineNum();
      if (line > 0 && line <= pieces.get(i - 1).getParserPosition().getLineNum()) {
        return new Malformed(
            ErrorClass.INVALID_LITERAL
                .at(translation.origin(pieces.get(i)), "A string is continued on the same line")
                .withHelp("Is a comma or || missing?"));
      }
    }
    return literal(SqlLiteralChainOperator.concatenateOperands(chain), origin);
  }

  private Expression lambda(SqlLambda lambda, Origin origin) {
    List<LambdaVariable> variables = new ArrayList<>();
    for (SqlNode parameter : lambda.getParameters()) {
      String name = ((SqlIdentifier) parameter).getSimple();
      variables.add(
          new LambdaVariable(translation.origin(parameter), name, variables.size(), null));
    }
    return new Lambda(origin, variables, translate(lambda.getExpression()));
  }
}
