package dev.aragonite.engine.codegen;

import java.util.function.Supplier;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Enumerator;
import org.apache.calcite.linq4j.tree.BlockStatement;
import org.apache.calcite.linq4j.tree.Blocks;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.rel.type.RelDataType;

/** Rows in the {@linkplain RowFormats standard form} that generated code gets from an object. */
@FunctionalInterface
public interface RowSource {
  Enumerable<?> rows(DataContext context);

  /** Rows that are computed each time they are read; Calcite's aggregates run when bound. */
  @SuppressWarnings("unchecked")
  static Enumerable<Object> lazily(Supplier<Enumerable<?>> rows) {
    return new LeanCode.Rows<>(() -> (Enumerator<Object>) rows.get().enumerator());
  }

  /** The code of an operator that reads a source. */
  static EnumerableRel.Result implement(
      EnumerableRelImplementor implementor, RelDataType rowType, RowSource source) {
    Expression rows =
        Expressions.call(implementor.stash(source, RowSource.class), "rows", DataContext.ROOT);
    BlockStatement code = Blocks.toFunctionBlock(rows);
    PlanCompiler.of(implementor).noteReader(code, source);
    return implementor.result(RowFormats.standard(implementor, rowType), code);
  }
}
