package dev.aragonite.calcite.map;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.SortOrder;
import dev.aragonite.expression.aggregate.AggregateCall;
import dev.aragonite.expression.window.PatternReference;
import dev.aragonite.plan.from.MatchOptions;
import dev.aragonite.plan.from.MatchRecognize;
import dev.aragonite.plan.from.RowPattern;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalMatch;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexPatternFieldRef;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlMatchRecognize;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;

/** Maps MATCH_RECOGNIZE. */
final class MatchMapper {
  private final MatchRecognize match;
  private final RelMapper mapper;
  private final RexBuilder rex;
  private final OperatorInputs inputs;

  MatchMapper(MatchRecognize match, RelMapper mapper) {
    this.match = match;
    this.mapper = mapper;
    this.rex = mapper.rexBuilder();
    this.inputs = mapper.inputsOf(match.child());
  }

  RelNode map() {
    MatchRecognize.Clauses clauses = match.clauses();
    MatchOptions options = match.options();
    Map<String, TreeSet<String>> subsets = new HashMap<>();
    options.subsets().forEach((name, members) -> subsets.put(name, new TreeSet<>(members)));
    Map<Integer, RelFieldCollation> order = new LinkedHashMap<>();
    for (Expression key : clauses.order()) {
      int position = TableFunctionMapper.positionOf(((SortOrder) key).child(), match);
      order.putIfAbsent(position, SortMapper.collation(position, (SortOrder) key));
    }
    return LogicalMatch.create(
        inputs.rel(),
        match.schema(mapper.types()),
        pattern(options.pattern()),
        options.anchoredAtStart(),
        options.anchoredAtEnd(),
        byName(clauses.definitions()),
        byName(clauses.measures()),
        skip(options),
        subsets,
        options.allRows(),
        ImmutableBitSet.of(
            Lists.transform(
                clauses.partition(), key -> TableFunctionMapper.positionOf(key, match))),
        RelCollations.of(List.copyOf(order.values())),
        clauses.within().isEmpty() ? null : inputs.rex(clauses.within().get(0)));
  }

  private Map<String, RexNode> byName(List<Expression> aliases) {
    Map<String, RexNode> values = new LinkedHashMap<>();
    aliases.forEach(alias -> values.put(((Alias) alias).name(), value(alias)));
    return values;
  }

  private RexNode value(Expression expression) {
    return mapper.expressions().map(expression, this::leaf);
  }

  private RexNode leaf(Expression expression) {
    if (expression instanceof AggregateCall call) {
      return rex.makeCall(
          call.dataType(), call.function(), call.children().stream().map(this::value).toList());
    }
    if (!(expression instanceof PatternReference reference)) {
      return inputs.map(expression);
    }
    RexNode value = inputs.rex(reference.child());
    if (value instanceof RexInputRef column) {
      return new RexPatternFieldRef(reference.variable(), column.getIndex(), reference.dataType());
    }
    RexNode ofVariable =
        value.accept(
            new RexShuttle() {
              @Override
              public RexNode visitInputRef(RexInputRef column) {
                return RexPatternFieldRef.of(reference.variable(), column);
              }
            });
    return rex.ensureType(reference.dataType(), ofVariable, false);
  }

  private RexNode skip(MatchOptions options) {
    return switch (options.skip()) {
      case TO_NEXT_ROW -> rex.makeFlag(SqlMatchRecognize.AfterOption.SKIP_TO_NEXT_ROW);
      case PAST_LAST_ROW -> rex.makeFlag(SqlMatchRecognize.AfterOption.SKIP_PAST_LAST_ROW);
      case TO_FIRST ->
          untyped(
              SqlMatchRecognize.SKIP_TO_FIRST,
              List.of(rex.makeLiteral(requireNonNull(options.skipTarget()))));
      case TO_LAST ->
          untyped(
              SqlMatchRecognize.SKIP_TO_LAST,
              List.of(rex.makeLiteral(requireNonNull(options.skipTarget()))));
    };
  }

  private RexNode pattern(RowPattern pattern) {
    if (pattern instanceof RowPattern.Repeat repeat) {
      return untyped(
          SqlStdOperatorTable.PATTERN_QUANTIFIER,
          List.of(
              pattern(repeat.part()),
              rex.makeExactLiteral(BigDecimal.valueOf(repeat.least())),
              rex.makeExactLiteral(BigDecimal.valueOf(repeat.most())),
              rex.makeLiteral(repeat.reluctant())));
    } else if (pattern instanceof RowPattern.Group group) {
      SqlOperator operator =
          switch (group.combination()) {
            case SEQUENCE -> SqlStdOperatorTable.PATTERN_CONCAT;
            case ALTERNATIVES -> SqlStdOperatorTable.PATTERN_ALTER;
            case PERMUTATION -> SqlStdOperatorTable.PATTERN_PERMUTE;
            case EXCLUSION -> SqlStdOperatorTable.PATTERN_EXCLUDE;
          };
      return untyped(operator, group.parts().stream().map(this::pattern).toList());
    }
    return rex.makeLiteral(((RowPattern.Variable) pattern).name());
  }

  private RexNode untyped(SqlOperator operator, List<RexNode> operands) {
    return rex.makeCall(rex.getTypeFactory().createUnknownType(), operator, operands);
  }
}
