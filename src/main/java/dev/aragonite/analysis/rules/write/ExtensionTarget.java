package dev.aragonite.analysis.rules.write;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.catalog.CatalogEntry;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Expression;
import dev.aragonite.plan.Filter;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.RelationLeaf;
import dev.aragonite.plan.TableScan;
import dev.aragonite.plan.View;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.schema.ExtensibleTable;
import org.apache.calcite.schema.Table;
import org.jspecify.annotations.Nullable;

/** What EXTEND adds columns to: an extensible table, or a view through which one can be written. */
public final class ExtensionTarget {
  private final RelationLeaf relation;
  private final ViewMapping mapping;
  private final ExtensibleTable table;
  private final AnalysisContext context;

  private ExtensionTarget(
      RelationLeaf relation, ViewMapping mapping, ExtensibleTable table, AnalysisContext context) {
    this.relation = relation;
    this.mapping = mapping;
    this.table = table;
    this.context = context;
  }

  /** Null if the relation cannot be extended. */
  public static @Nullable ExtensionTarget of(RelationLeaf relation, AnalysisContext context) {
    ViewMapping mapping = new ViewMapping(relation, context);
    return mapping.isMapped()
            && mapping.scan().table().unwrap(Table.class) instanceof ExtensibleTable table
        ? new ExtensionTarget(relation, mapping, table, context)
        : null;
  }

  /** The position of the first column added. */
  public int offset() {
    return table.getExtendedColumnOffset();
  }

  /** The column of that name that the relation, or else its table, has already. */
  public @Nullable RelDataTypeField declared(String name) {
    RelDataTypeField own = relation.rowType().getField(name, true, false);
    return own != null ? own : mapping.scan().rowType().getField(name, true, false);
  }

  /** The relation with the columns added. */
  public LogicalPlan with(List<RelDataTypeField> added) {
    TableScan scan = mapping.scan();
    TableScan wider =
        new TableScan(
                relation.origin(), scan.table().extend(added), added.toString(), context.types())
            .withSystemColumns(scan.systemColumns());
    if (!mapping.isView()) {
      return wider;
    }
    LogicalPlan rows = wider;
    for (Expression condition : mapping.conditions()) {
      rows = new Filter(relation.origin(), over(wider, condition), rows);
    }
    List<Expression> items = new ArrayList<>();
    relation
        .output()
        .forEach(
            column -> items.add(Alias.of(over(wider, mapping.overTable(column)), column.name())));
    added.stream()
        .map(RelDataTypeField::getName)
        .filter(name -> !relation.rowType().getFieldNames().contains(name))
        .forEach(
            name -> items.add(wider.output().get(wider.rowType().getFieldNames().indexOf(name))));
    LogicalPlan query = new Project(relation.origin(), items, rows);
    // A definition is remembered by its name, which must differ from the plain view's.
    LogicalPlan definition =
        context.analyzeView(
            new CatalogEntry.View(
                Nodes.concat(relation.name(), List.of(added.toString())), () -> query, null, true));
    return new View(
        relation.origin(),
        relation.name(),
        definition,
        true,
        definition.schema(context.types()),
        context.types());
  }

  private Expression over(TableScan wider, Expression value) {
    return value.transformUp(
        NodeKind.ATTRIBUTE.bit(),
        node ->
            node instanceof Attribute column
                ? wider.output().get(mapping.scan().positionOf(column.exprId()))
                : node);
  }
}
