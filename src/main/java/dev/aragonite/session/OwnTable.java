package dev.aragonite.session;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.graph.Traverser;
import dev.aragonite.catalog.CatalogEntry;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.plan.command.ObjectKind;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArraySet;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.prepare.RelOptTableImpl;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.ScannableTable;
import org.jspecify.annotations.Nullable;

/** A table whose rows are in memory. Its rows include those of the tables that inherit from it. */
final class OwnTable extends Relation implements ScannableTable {
  static final String NOT_ROUTED =
      "rows that are written to a parent are not shared out among its partitions";

  static final String ALTERED =
      "it has been altered since the statement was prepared, or its view made";

  private record State(TableShape shape, Rows rows) {}

  final Set<OwnTable> parents = new CopyOnWriteArraySet<>();
  final Set<OwnTable> children = Collections.synchronizedSet(new LinkedHashSet<>());

  /** The tables that have had a foreign key to this one. */
  final Set<OwnTable> referrers = new LinkedHashSet<>();

  /** The identities of the columns that have had a value which was not read, and is NULL here. */
  final Set<Object> unreadColumns = ConcurrentHashMap.newKeySet();

  /** The identities of the columns that partition a Spark table, which stay its last. */
  final Set<Object> lastColumns = ConcurrentHashMap.newKeySet();

  boolean isPartitioned;

  /** Whether it stands for a host's table, whose constraints are not known. */
  boolean isHosts;

  /** Whether it was made from a query. */
  boolean isDerived;

  /** The query of a materialized view. */
  @Nullable OwnView query;

  final Definitions session;

  private volatile State state;

  OwnTable(ObjectKind kind, Namespace namespace, String name, SessionReader reader) {
    super(kind, namespace, name);
    this.session = reader.session;
    this.state =
        new State(
            new TableShape(this, List.of(), List.of(), reader.resolver(), reader.getTypeFactory()),
            Rows.of(List.of()));
  }

  TableShape shape() {
    return state.shape();
  }

  Rows rows() {
    return state.rows();
  }

  void set(TableShape shape, Rows rows, Journal journal) {
    State old = state;
    journal.change(() -> state = new State(shape, rows), () -> state = old);
  }

  void forgetRows(String reason, Journal journal) {
    if (rows().whyUnknown == null) {
      set(shape(), Rows.unknown(reason), journal);
    }
  }

  /** A key does not hold across the tables that inherit, unless they are partitions. */
  boolean holdsKeys() {
    return isPartitioned || children.isEmpty();
  }

  /**
   * Whether a column of any of the table's shapes lacks values, here or in a table that inherits.
   */
  boolean isUnread(TableShape.Column column) {
    return unreadColumns.contains(column.identity())
        || children.stream()
            .anyMatch(
                child ->
                    child.shape().columns.stream()
                        .anyMatch(own -> own.name().equals(column.name()) && child.isUnread(own)));
  }

  boolean hasTrigger() {
    return shape().constraints.stream().anyMatch(constraint -> !constraint.words().isEmpty());
  }

  /** This table and all that inherit from it. */
  Set<OwnTable> family() {
    return ImmutableSet.copyOf(
        Traverser.<OwnTable>forGraph(table -> List.copyOf(table.children)).breadthFirst(this));
  }

  /** A partitioned table keeps the rows that are written to it, so its partitions may lack some. */
  void checkRouted() {
    for (OwnTable parent : parents) {
      parent.checkRouted();
      if (parent.isPartitioned && !parent.knownRows().list().isEmpty()) {
        throw ErrorClass.UNKNOWN_ROWS.at(Origin.NONE, name(), NOT_ROUTED).toException();
      }
    }
  }

  /** The rows of this table alone; refuses if they are not known. */
  Rows knownRows() {
    return known(state);
  }

  private Rows known(State now) {
    if (now.rows().whyUnknown != null) {
      throw ErrorClass.UNKNOWN_ROWS.at(Origin.NONE, name(), now.rows().whyUnknown).toException();
    }
    return now.rows();
  }

  /** The rows, with the columns of a shape that the table has or has had. */
  List<@Nullable Object[]> rowsAs(TableShape wanted) {
    checkRouted();
    TableShape own = shape();
    if (!wanted.isViewed
        && wanted.columns.stream().anyMatch(column -> own.positionOf(column) < 0)) {
      throw ErrorClass.UNKNOWN_ROWS.at(Origin.NONE, name(), ALTERED).toException();
    }
    List<List<@Nullable Object[]>> parts = new ArrayList<>();
    for (OwnTable member : family()) {
      State now = member.state;
      List<@Nullable Object[]> rows = member.known(now).list();
      int[] positions =
          wanted.columns.stream()
              .mapToInt(own::positionOf)
              .map(
                  at ->
                      at < 0 || member == this
                          ? at
                          : now.shape().positionOf(own.columns.get(at).name()))
              .toArray();
      parts.add(now.shape() == wanted ? rows : Lists.transform(rows, row -> pick(row, positions)));
    }
    return parts.size() == 1 ? parts.get(0) : parts.stream().flatMap(List::stream).toList();
  }

  /** A column that has gone is one that no view reads. */
  static @Nullable Object[] pick(@Nullable Object[] row, int[] positions) {
    return Arrays.stream(positions).mapToObj(at -> at < 0 ? null : row[at]).toArray();
  }

  @Override
  CatalogEntry entry(List<String> path, SessionReader reader) {
    TableShape shape = shape();
    return new CatalogEntry.Table(
        RelOptTableImpl.create(null, shape.rowType(), shape, ImmutableList.copyOf(path)));
  }

  @Override
  public RelDataType getRowType(RelDataTypeFactory types) {
    return shape().rowType();
  }

  @Override
  public Enumerable<@Nullable Object[]> scan(DataContext context) {
    return shape().scan(context);
  }
}
