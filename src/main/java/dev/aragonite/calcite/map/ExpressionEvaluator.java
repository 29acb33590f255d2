package dev.aragonite.calcite.map;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.aragonite.calcite.typing.CalciteTyping;
import dev.aragonite.calcite.values.Implementations;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Implementation;
import dev.aragonite.expression.InputRow;
import dev.aragonite.tree.NodeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import org.apache.calcite.DataContext;
import org.apache.calcite.DataContexts;
import org.apache.calcite.linq4j.function.Function1;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.TimeFrames;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexExecutorImpl;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Computes an expression on one row with Calcite's code, corrected as the driver's is. */
public final class ExpressionEvaluator implements Implementation {
  /** An expression's code, and the columns that it reads, in the order that it expects. */
  private record Compiled(
      Function1<DataContext, @Nullable Object[]> code, List<Attribute> columns) {}

  private final CalciteTyping typing;
  private final Cache<Expression, Compiled> compiled = CacheBuilder.newBuilder().weakKeys().build();

  public ExpressionEvaluator(CalciteTyping typing) {
    this.typing = typing;
  }

  @Override
  public @Nullable Object evaluate(Expression expression, InputRow row) {
    Compiled program = compiled.asMap().computeIfAbsent(expression, this::compile);
    Object[] values = program.columns().stream().map(row::get).toArray();
    long now = System.currentTimeMillis();
    TimeZone zone = TimeZone.getDefault();
    long local = now + zone.getOffset(now);
    DataContext context =
        DataContexts.of(
            Map.of(
                "inputRecord",
                values,
                DataContext.Variable.UTC_TIMESTAMP.camelName,
                now,
                DataContext.Variable.CURRENT_TIMESTAMP.camelName,
                local,
                DataContext.Variable.LOCAL_TIMESTAMP.camelName,
                local,
                DataContext.Variable.TIME_ZONE.camelName,
                zone,
                DataContext.Variable.LOCALE.camelName,
                Locale.ROOT,
                DataContext.Variable.TIME_FRAME_SET.camelName,
                TimeFrames.CORE));
    return program.code().apply(context)[0];
  }

  private Compiled compile(Expression expression) {
    if (expression.containsAny(
        NodeKind.mask(NodeKind.UNRESOLVED, NodeKind.PARAMETER, NodeKind.WINDOW_CALL))) {
      throw noValue(expression);
    }
    CalciteTyping statement = typing.forStatement();
    RexBuilder builder = new RexBuilder(statement.types().factory());
    List<Attribute> columns = new ArrayList<>();
    List<RexNode> references = new ArrayList<>();
    RexInputs inputs =
        leaf -> {
          if (!(leaf instanceof Attribute column)) {
            throw noValue(leaf);
          }
          references.add(new RexInputRef(columns.size(), column.dataType()));
          columns.add(column);
          return Util.last(references);
        };
    RexNode node =
        new ExpressionMapper(statement, builder, SqlToRelConverter.config())
            .map(expression, inputs)
            .accept(new Implementations(builder, statement.config().conformance()));
    RelDataType rowType = RexUtil.createStructType(builder.getTypeFactory(), references);
    return new Compiled(
        RexExecutorImpl.getExecutable(builder, List.of(node), rowType).getFunction(), columns);
  }

  private static UnsupportedOperationException noValue(Expression expression) {
    return new UnsupportedOperationException(
        "'" + expression.prettyString() + "' has no value on one row");
  }
}
