package dev.aragonite.session;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.aragonite.calcite.QueryConverter;
import dev.aragonite.catalog.CatalogEntry;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.ExprId;
import dev.aragonite.expression.Expression;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.TableScan;
import dev.aragonite.plan.UnresolvedRelation;
import dev.aragonite.plan.command.ObjectKind;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.TranslatableTable;
import org.jspecify.annotations.Nullable;

/** A view, which is analysed when it is made, and again only if what it reads has changed. */
final class OwnView extends Relation implements TranslatableTable {
  /**
   * A view's query, with what it takes to analyse it as it was first.
   *
   * @param reader has the search path, and what the query's names stood for
   * @param selected the names of the query's own columns
   */
  record Source(
      LogicalPlan query,
      SessionReader reader,
      Function<CalciteCatalogReader, QueryConverter> converters,
      boolean bindsEarly,
      List<String> selected,
      List<String> names) {}

  private record Analysis(LogicalPlan plan, Map<List<String>, Table> hostTables) {}

  /** What is wrong with a view below this one, and not with this one. */
  private static final Set<ErrorClass> PASSED_ON =
      Set.of(
          ErrorClass.INVALID_VIEW,
          ErrorClass.UNKNOWN_COLUMNS,
          ErrorClass.RECURSIVE_VIEW,
          ErrorClass.LIMIT_EXCEEDED,
          ErrorClass.CANCELLED);

  private volatile Source source;
  private volatile @Nullable Analysis analysis;

  /** The table that holds the rows, if this is the query of a materialized view. */
  @Nullable OwnTable store;

  OwnView(Namespace namespace, String name, Source source) {
    super(ObjectKind.VIEW, namespace, name);
    this.source = source;
  }

  Source source() {
    return source;
  }

  /** Makes this the view of a query that has just been analysed. */
  void define(Source newSource, LogicalPlan plan, Journal journal) {
    Source old = source;
    detach(journal);
    journal.change(
        () -> source = newSource,
        () -> {
          source = old;
          analysis = null;
        });
    newSource.reader().relationsRead().forEach(read -> journal.setMember(read.readers, this, true));
    analysis = new Analysis(named(plan), newSource.reader().hostTablesRead());
    outdateReaders(journal);
  }

  void rename(List<String> names, Journal journal) {
    Source old = source;
    Source renamed =
        new Source(
            old.query(), old.reader(), old.converters(), old.bindsEarly(), old.selected(), names);
    journal.change(() -> source = renamed, () -> source = old);
    journal.change(this::outdate, this::outdate);
  }

  void detach(Journal journal) {
    source.reader().relationsRead().forEach(read -> journal.setMember(read.readers, this, false));
  }

  /** Tells whether the view was up to date. */
  boolean outdate() {
    boolean was = analysis != null;
    analysis = null;
    return was;
  }

  @Override
  CatalogEntry entry(List<String> path, SessionReader reader) {
    return new CatalogEntry.Stored(path, () -> definition(reader));
  }

  LogicalPlan definition(SessionReader user) {
    Analysis known = analysis;
    if (known == null || !user.mayReuse(known.plan(), known.hostTables())) {
      known = analyze(user);
      analysis = known;
    }
    user.noteHostTables(known.hostTables());
    return known.plan();
  }

  private Analysis analyze(SessionReader user) {
    SessionReader reader = source.reader().again(this, source.bindsEarly(), user);
    try {
      LogicalPlan plan = source.converters().apply(reader).analyze(source.query()).plan();
      reader.relationsRead().forEach(read -> read.readers.add(this));
      return new Analysis(named(plan), reader.hostTablesRead());
    } catch (AnalysisException e) {
      Diagnostic cause = e.diagnostics().get(0);
      throw PASSED_ON.contains(cause.errorClass()) ? cause.toException() : invalid(cause.message());
    }
  }

  private AnalysisException invalid(String reason) {
    return ErrorClass.INVALID_VIEW.at(Origin.NONE, name(), reason).toException();
  }

  /** The columns that the view was made with, though a star in it may by now stand for others. */
  private LogicalPlan named(LogicalPlan plan) {
    List<Attribute> columns = plan.output();
    List<String> found = Lists.transform(columns, Attribute::name);
    boolean isSame = found.equals(source.selected());
    if (isSame && found.equals(source.names())) {
      return plan;
    }
    List<Expression> items = new ArrayList<>();
    for (String name : source.names()) {
      String selected = source.selected().get(items.size());
      int position =
          isSame
                  || (source.bindsEarly()
                      && items.size() < found.size()
                      && found.get(items.size()).equals(selected))
              ? items.size()
              : Iterables.indexOf(found, selected::equalsIgnoreCase);
      if (position < 0) {
        throw invalid("Column '" + selected + "' not found");
      }
      items.add(Alias.of(columns.get(position), name));
    }
    return new Project(plan.origin(), items, plan);
  }

  /** Whether the definition reads a column of a table. */
  boolean reads(TableShape.Column column, SessionReader user) {
    LogicalPlan definition = definition(user);
    Set<ExprId> wanted = new HashSet<>();
    Set<ExprId> read = new HashSet<>(Lists.transform(definition.output(), Attribute::exprId));
    Deque<LogicalPlan> pending = new ArrayDeque<>(List.of(definition));
    while (!pending.isEmpty()) {
      LogicalPlan plan = pending.pop();
      pending.addAll(Nodes.concat(plan.children(), plan.innerTrees()));
      plan.references().forEach(attribute -> read.add(attribute.exprId()));
      TableShape shape =
          plan instanceof TableScan scan ? scan.table().unwrap(TableShape.class) : null;
      if (shape != null && shape.positionOf(column) >= 0) {
        wanted.add(plan.output().get(shape.positionOf(column)).exprId());
      }
    }
    return !Collections.disjoint(wanted, read);
  }

  @Override
  public RelDataType getRowType(RelDataTypeFactory types) {
    RelDataTypeFactory.Builder row = types.builder();
    try {
      definition(source.reader())
          .output()
          .forEach(column -> row.add(column.name(), column.dataType()));
    } catch (AnalysisException broken) {
      // It is listed without columns; a query that uses it says what is wrong.
    }
    return row.build();
  }

  @Override
  public Schema.TableType getJdbcTableType() {
    return Schema.TableType.VIEW;
  }

  /** For stock Calcite, as in a cross-check. */
  @Override
  public RelNode toRel(RelOptTable.ToRelContext context, RelOptTable table) {
    return source
        .converters()
        .apply(source.reader())
        .analyze(new UnresolvedRelation(Origin.NONE, path()))
        .toRel(context.getCluster())
        .project();
  }
}
