package dev.aragonite.calcite.translate;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.ExprId;
import dev.aragonite.expression.Expression;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.from.TableSample;
import dev.aragonite.plan.from.TableSnapshot;
import dev.aragonite.plan.unresolved.UnresolvedExtension;
import dev.aragonite.tree.Origin;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSampleSpec;
import org.apache.calcite.sql.SqlSnapshot;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.ImmutableBitSet;

/** Translates what may follow a table's name: TABLESAMPLE, FOR SYSTEM_TIME AS OF and EXTEND. */
final class TableClauseTranslator {
  private TableClauseTranslator() {}

  /** SUBSTITUTE only offers the catalog a smaller table to use, so the whole one will do. */
  static LogicalPlan sample(SqlCall call, Translation translation) {
    LogicalPlan rows = translation.relation(call.operand(0));
    if (!(SqlLiteral.sampleValue(call.operand(1))
        instanceof SqlSampleSpec.SqlTableSampleSpec spec)) {
      return rows;
    }
    Origin origin = translation.origin(call);
    if (spec.sampleRate.signum() < 0 || spec.sampleRate.compareTo(BigDecimal.ONE) > 0) {
      return Translator.malformed(ErrorClass.INVALID_SAMPLE.at(origin), rows);
    }
    return new TableSample(
        origin,
        new TableSample.Method(
            spec.isBernoulli(),
            spec.sampleRate,
            spec.isRepeatable() ? spec.getRepeatableSeed() : null),
        rows);
  }

  static LogicalPlan snapshot(SqlSnapshot snapshot, Translation translation) {
    return new TableSnapshot(
        translation.origin(snapshot),
        translation.expression(snapshot.getPeriod()),
        translation.relation(snapshot.getTableRef()),
        false);
  }

  static LogicalPlan extension(SqlCall call, Translation translation) {
    SqlNodeList namesAndTypes = call.operand(1);
    List<Expression> columns = new ArrayList<>();
    ImmutableBitSet.Builder notNull = ImmutableBitSet.builder();
    for (int i = 0; i < namesAndTypes.size(); i += 2) {
      SqlNode name = namesAndTypes.get(i);
      SqlDataTypeSpec type = (SqlDataTypeSpec) namesAndTypes.get(i + 1);
      if (!Boolean.TRUE.equals(type.getNullable())) {
        notNull.set(columns.size());
      }
      SqlParserPos position = type.getParserPosition();
      SqlNode typedNull =
          SqlStdOperatorTable.CAST.createCall(position, SqlLiteral.createNull(position), type);
      columns.add(
          new Alias(
              translation.origin(name),
              translation.expression(typedNull),
              name.toString(),
              ExprId.next()));
    }
    return new UnresolvedExtension(
        translation.origin(call), columns, notNull.build(), translation.relation(call.operand(0)));
  }
}
