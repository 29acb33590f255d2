package dev.aragonite.calcite.translate;

import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Expression;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.from.MatchOptions;
import dev.aragonite.plan.from.MatchRecognize;
import dev.aragonite.plan.from.RowPattern;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlMatchRecognize;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;

/** Translates MATCH_RECOGNIZE. */
final class MatchTranslator {
  private final Translation translation;
  private final List<Diagnostic> mistakes = new ArrayList<>();

  MatchTranslator(Translation translation) {
    this.translation = translation;
  }

  LogicalPlan translate(SqlMatchRecognize match) {
    SqlNode interval = match.getInterval();
    MatchRecognize.Clauses clauses =
        new MatchRecognize.Clauses(
            translation.expressions(match.getPartitionList()),
            match.getOrderList().stream().<Expression>map(translation::sortOrder).toList(),
            interval == null ? List.of() : List.of(translation.expression(interval)),
            translation.expressions(match.getPatternDefList()),
            translation.expressions(match.getMeasureList()));
    LogicalPlan plan =
        new MatchRecognize(
            translation.origin(match),
            clauses,
            options(match),
            translation.relation(match.getTableRef()),
            List.of());
    for (Diagnostic mistake : mistakes) {
      plan = Translator.malformed(mistake, plan);
    }
    return plan;
  }

  private MatchOptions options(SqlMatchRecognize match) {
    Map<String, List<String>> subsets = new LinkedHashMap<>();
    for (SqlNode node : match.getSubsetList()) {
      SqlIdentifier name = ((SqlCall) node).operand(0);
      if (subsets.put(
              name.getSimple(), SqlIdentifier.simpleNames(((SqlCall) node).<SqlNodeList>operand(1)))
          != null) {
        mistakes.add(ErrorClass.DUPLICATE_COLUMN_NAME.at(translation.origin(name), name, "SUBSET"));
      }
    }
    MatchOptions.Skip skip = MatchOptions.Skip.PAST_LAST_ROW;
    String target = null;
    if (match.getAfter() instanceof SqlCall call) {
      skip =
          call.getKind() == SqlKind.SKIP_TO_FIRST
              ? MatchOptions.Skip.TO_FIRST
              : MatchOptions.Skip.TO_LAST;
      target = call.<SqlIdentifier>operand(0).getSimple();
    } else if (match.getAfter() instanceof SqlLiteral option
        && option.getValue() == SqlMatchRecognize.AfterOption.SKIP_TO_NEXT_ROW) {
      skip = MatchOptions.Skip.TO_NEXT_ROW;
    }
    SqlLiteral rows = match.getRowsPerMatch();
    return new MatchOptions(
        pattern(match.getPattern()),
        match.getStrictStart().booleanValue(),
        match.getStrictEnd().booleanValue(),
        subsets,
        skip,
        target,
        rows != null && rows.getValue() == SqlMatchRecognize.RowsPerMatchOption.ALL_ROWS);
  }

  private RowPattern pattern(SqlNode node) {
    if (!(node instanceof SqlCall call)) {
      return new RowPattern.Variable(((SqlIdentifier) node).getSimple());
    }
    translation.enter();
    RowPattern pattern =
        switch (call.getKind()) {
          case PATTERN_QUANTIFIER -> repeat(call);
          case PATTERN_ALTER -> group(RowPattern.Combination.ALTERNATIVES, call);
          case PATTERN_PERMUTE -> group(RowPattern.Combination.PERMUTATION, call);
          case PATTERN_EXCLUDED -> group(RowPattern.Combination.EXCLUSION, call);
          default -> group(RowPattern.Combination.SEQUENCE, call);
        };
    translation.leave();
    return pattern;
  }

  private RowPattern group(RowPattern.Combination combination, SqlCall call) {
    return new RowPattern.Group(
        combination, call.getOperandList().stream().map(this::pattern).toList());
  }

  private RowPattern repeat(SqlCall call) {
    int least = Math.max(0, call.<SqlLiteral>operand(1).intValue(true));
    int most = call.<SqlLiteral>operand(2).intValue(true);
    if (most >= 0 && most < least) {
      String problem =
          "A pattern cannot repeat at least " + least + " and at most " + most + " times";
      mistakes.add(ErrorClass.INVALID_PATTERN.at(translation.origin(call), problem));
    }
    return new RowPattern.Repeat(
        pattern(call.operand(0)), least, most, call.<SqlLiteral>operand(3).booleanValue());
  }
}
