package dev.aragonite.jdbc;

import dev.aragonite.calcite.AnalyzedQuery;
import dev.aragonite.crosscheck.Comparison;
import dev.aragonite.crosscheck.ValidationCheck;
import dev.aragonite.crosscheck.Verdict;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.tree.Origin;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.jdbc.CalcitePrepare;

/** The {@code crossCheck} property: has stock Calcite validate each statement that we analyse. */
final class LiveCrossCheck {
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private final CalcitePrepare.Context context;
  private final ConnectionSettings.CrossCheckMode mode;
  private final Consumer<Diagnostic> warnings;

  LiveCrossCheck(
      CalcitePrepare.Context context,
      ConnectionSettings.CrossCheckMode mode,
      Consumer<Diagnostic> warnings) {
    this.context = context;
    this.mode = mode;
    this.warnings = warnings;
  }

  AnalyzedQuery analyze(String sql, Supplier<AnalyzedQuery> analysis) {
    ValidationCheck check = new ValidationCheck(context, PATIENCE);
    AnalyzedQuery query;
    try {
      query = analysis.get();
    } catch (AnalysisException refusal) {
      if (refusal.diagnostics().get(0).errorClass() == ErrorClass.CANCELLED
          || !check.compareRefusal(sql, refusal).verdict().isDisagreement()) {
        throw refusal;
      }
      Diagnostic note =
          ErrorClass.CROSS_CHECK_FAILED.at(Origin.NONE, Verdict.ONLY_CALCITE_ACCEPTS.description());
      throw new AnalysisException(
          Stream.concat(refusal.diagnostics().stream(), Stream.of(note)).toList());
    }
    Comparison comparison = check.compare(sql, query.rowType());
    if (comparison.verdict().isDisagreement() && mode == ConnectionSettings.CrossCheckMode.FAIL) {
      throw ErrorClass.CROSS_CHECK_FAILED.at(Origin.NONE, comparison).toException();
    }
    if (comparison.verdict() != Verdict.BOTH_ACCEPT) {
      warnings.accept(ErrorClass.CROSS_CHECK_WARNING.at(Origin.NONE, comparison));
    }
    return query;
  }
}
