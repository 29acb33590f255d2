package dev.aragonite.calcite.translate;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.from.Hint;
import dev.aragonite.plan.unresolved.UnresolvedHint;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlHint;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlTableRef;
import org.apache.calcite.sql.SqlUtil;
import org.jspecify.annotations.Nullable;

/** Translates the hints of a SELECT or of a table. */
final class HintTranslator {
  private HintTranslator() {}

  static LogicalPlan table(SqlTableRef table, Translation translation) {
    return over(translation.relation(table.operand(0)), table.operand(1), translation);
  }

  static LogicalPlan over(
      LogicalPlan plan, @Nullable SqlNodeList written, Translation translation) {
    if (written == null || written.isEmpty()) {
      return plan;
    }
    List<Hint> hints = new ArrayList<>();
    for (SqlNode node : written) {
      SqlHint hint = (SqlHint) node;
      Origin origin = translation.origin(hint);
      if (hint.getOperandList().get(1) instanceof SqlNodeList options
          && options.stream().anyMatch(option -> SqlUtil.isNullLiteral(option, false))) {
        return Translator.malformed(
            ErrorClass.INVALID_HINT.at(origin, hint.getName(), "cannot have NULL as an option"),
            plan);
      }
      hints.add(new Hint(origin, hint.getName(), hint.getOptionList(), hint.getOptionKVPairs()));
    }
    return new UnresolvedHint(plan.origin(), hints, plan);
  }
}
