package dev.aragonite.engine.operator.match;

import static java.util.Objects.requireNonNull;

import dev.aragonite.calcite.runtime.NestedKey;
import dev.aragonite.engine.codegen.Refusals;
import dev.aragonite.engine.codegen.RowFormats;
import dev.aragonite.expression.window.PatternReference;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.linq4j.function.Function1;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Match;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexPatternFieldRef;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.runtime.SqlFunctions;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Splits each condition and measure into the {@link Term}s that look at a match, which are computed
 * here, and scalar expressions of those terms or of one row, which Calcite compiles.
 */
final class Formulas {
  /** An expression for Calcite, over a row of the given type. */
  record Scalar(RexNode expression, RelDataType rowType) {}

  private final Match match;
  private final RexBuilder rex;
  private final List<Scalar> scalars = new ArrayList<>();

  Formulas(Match match) {
    this.match = match;
    this.rex = match.getCluster().getRexBuilder();
  }

  /** The expressions that the terms made so far refer to by position. */
  List<Scalar> scalars() {
    return scalars;
  }

  Predicate<String> rowsOf(String variable) {
    Set<String> members =
        match.getSubsets().containsKey(variable)
            ? requireNonNull(match.getSubsets().get(variable))
            : Set.of(variable);
    return variable.equals(PatternReference.ANY_ROW) ? name -> true : members::contains;
  }

  Term of(RexNode formula) {
    if (RexUtil.containsCorrelation(formula)) {
      throw Refusals.unsupported(
          "Running a MATCH_RECOGNIZE whose conditions or measures read an outer query");
    }
    Splitter splitter = new Splitter();
    RexNode overTerms = formula.accept(splitter);
    int function = add(overTerms, splitter.types.build());
    List<Term> terms = splitter.terms;
    return (rows, seen, functions) ->
        functions
            .get(function)
            .apply(terms.stream().map(term -> term.of(rows, seen, functions)).toArray());
  }

  private int add(RexNode expression, RelDataType rowType) {
    scalars.add(new Scalar(expression, rowType));
    return scalars.size() - 1;
  }

  private final class Splitter extends RexShuttle {
    private final List<Term> terms = new ArrayList<>();
    private final RelDataTypeFactory.Builder types = rex.getTypeFactory().builder();
    private boolean seesWholeMatch;

    @Override
    public RexNode visitPatternFieldRef(RexPatternFieldRef reference) {
      return slot(navigation(reference), reference.getType());
    }

    @Override
    public RexNode visitCall(RexCall call) {
      return switch (call.getKind()) {
        case RUNNING, FINAL -> marked(call);
        case PREV, NEXT, FIRST, LAST, CLASSIFIER -> slot(navigation(call), call.getType());
        case MATCH_NUMBER -> slot((rows, seen, functions) -> rows.number(), call.getType());
        default -> call.getOperator().isAggregator() ? aggregate(call) : super.visitCall(call);
      };
    }

    private RexNode marked(RexCall call) {
      boolean before = seesWholeMatch;
      seesWholeMatch = call.getKind() == SqlKind.FINAL;
      RexNode value = call.getOperands().get(0).accept(this);
      seesWholeMatch = before;
      return value;
    }

    private RexNode slot(Term term, RelDataType type) {
      terms.add(
          seesWholeMatch ? (rows, seen, functions) -> term.of(rows, rows.size(), functions) : term);
      // The copy has none of the Java classes that a table's own types may stand for.
      RelDataType stored = rex.getTypeFactory().createTypeWithNullability(internal(type), true);
      types.add("$" + terms.size(), stored);
      return new RexInputRef(terms.size() - 1, stored);
    }

    private RexNode aggregate(RexCall call) {
      RelDataTypeFactory factory = rex.getTypeFactory();
      RelDataType count = factory.createSqlType(SqlTypeName.BIGINT);
      if (call.getOperands().size() > 1) {
        throw unsupported(call);
      }
      RexNode operand =
          call.getOperands().isEmpty() ? rex.makeLiteral(true) : call.getOperands().get(0);
      RexNode value =
          switch (call.getKind()) {
            case COUNT -> slot(fold(operand, Stream::count), count);
            case MIN ->
                slot(
                    fold(operand, values -> values.min(NestedKey::compare).orElse(null)),
                    operand.getType());
            case MAX ->
                slot(
                    fold(operand, values -> values.max(NestedKey::compare).orElse(null)),
                    operand.getType());
            case SUM -> sum(operand);
            case AVG ->
                rex.makeCall(
                    SqlStdOperatorTable.DIVIDE,
                    sum(operand),
                    slot(fold(operand, Stream::count), count));
            default -> throw unsupported(call);
          };
      return rex.makeAbstractCast(
          factory.createTypeWithNullability(call.getType(), true), value, false);
    }

    private RexNode sum(RexNode operand) {
      RelDataTypeFactory factory = rex.getTypeFactory();
      RelDataType type = operand.getType();
      if (SqlTypeUtil.isApproximateNumeric(type)) {
        return slot(
            fold(
                operand,
                values -> values.map(SqlFunctions::toDouble).reduce(Double::sum).orElse(null)),
            factory.createSqlType(SqlTypeName.DOUBLE));
      } else if (SqlTypeUtil.isDecimal(type)) {
        return slot(
            fold(
                operand,
                values ->
                    values.map(SqlFunctions::toBigDecimal).reduce(BigDecimal::add).orElse(null)),
            factory.getTypeSystem().deriveSumType(factory, type));
      }
      return slot(
          fold(
              operand,
              values -> values.map(SqlFunctions::toLong).reduce(Math::addExact).orElse(null)),
          factory.createSqlType(SqlTypeName.BIGINT));
    }
  }

  private RelDataType internal(RelDataType type) {
    return ((JavaTypeFactory) rex.getTypeFactory()).toSql(type);
  }

  /** A function of the operand's values that are not NULL, on the rows of its variable. */
  private Term fold(RexNode operand, Function<Stream<Object>, @Nullable Object> function) {
    RowValue value = rowValue(operand);
    return (rows, seen, functions) ->
        function.apply(
            IntStream.range(0, seen)
                .filter(position -> value.variables().test(rows.stepAt(position).variable()))
                .mapToObj(position -> value.at(rows, position, functions))
                .filter(Objects::nonNull));
  }

  /**
   * PREV and NEXT count rows of the partition, from the row of a variable that FIRST or LAST finds.
   */
  private Term navigation(RexNode outermost) {
    RexNode node = outermost;
    long distance = 0;
    for (;
        node.isA(SqlKind.PREV) || node.isA(SqlKind.NEXT);
        node = ((RexCall) node).getOperands().get(0)) {
      distance += node.isA(SqlKind.NEXT) ? offsetOf(node) : -offsetOf(node);
    }
    boolean first = node.isA(SqlKind.FIRST);
    boolean counts = first || node.isA(SqlKind.LAST);
    long skipped = counts ? offsetOf(node) : 0;
    long moved = distance;
    RowValue value = rowValue(counts ? ((RexCall) node).getOperands().get(0) : node);
    return (rows, seen, functions) -> {
      int position = rows.find(value.variables(), seen, first, skipped);
      return position < 0 ? null : value.at(rows, position + moved, functions);
    };
  }

  private static long offsetOf(RexNode call) {
    if (((RexCall) call).getOperands().get(1) instanceof RexLiteral literal
        && !literal.isNull()
        && RexLiteral.intValue(literal) >= 0) {
      return RexLiteral.intValue(literal);
    }
    throw Refusals.unsupported(
        "In MATCH_RECOGNIZE, an offset that is not a constant of zero or more");
  }

  /**
   * A value of one row.
   *
   * @param function -1 for the row's variable
   */
  private record RowValue(Predicate<String> variables, int function) {
    @Nullable Object at(
        MatchedRows rows, long position, List<Function1<Object[], Object>> functions) {
      if (function < 0) {
        return position >= 0 && position < rows.size()
            ? rows.stepAt((int) position).variable()
            : null;
      }
      Object[] row = rows.row(position);
      return row == null ? null : functions.get(function).apply(row);
    }
  }

  private RowValue rowValue(RexNode value) {
    if (value.isA(SqlKind.CLASSIFIER)) {
      return new RowValue(name -> true, -1);
    }
    RelNode input = match.getInput();
    List<String> variables = new ArrayList<>(List.of(PatternReference.ANY_ROW));
    RexNode overRow =
        value.accept(
            new RexShuttle() {
              @Override
              public RexNode visitPatternFieldRef(RexPatternFieldRef reference) {
                variables.add(reference.getAlpha());
                return rex.makeInputRef(input, reference.getIndex());
              }

              @Override
              public RexNode visitCall(RexCall call) {
                return switch (call.getKind()) {
                  case PREV, NEXT, FIRST, LAST, CLASSIFIER, MATCH_NUMBER, RUNNING, FINAL ->
                      throw unsupported(call);
                  default -> super.visitCall(call);
                };
              }
            });
    return new RowValue(
        rowsOf(Util.last(variables)),
        add(
            RowFormats.toJavaClassOf(internal(overRow.getType()), overRow, rex),
            input.getRowType()));
  }

  private static RuntimeException unsupported(RexCall call) {
    return Refusals.unsupported(
        "Running " + call.getOperator().getName() + " at this place in MATCH_RECOGNIZE");
  }
}
