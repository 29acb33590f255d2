package dev.aragonite.lineage;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.SetMultimap;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.View;
import dev.aragonite.plan.command.Action;
import dev.aragonite.plan.command.Command;
import dev.aragonite.plan.command.TableChange;
import dev.aragonite.tree.Nodes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.util.Util;

/**
 * The lineage of many statements as one graph of columns. Views are steps of it, like tables. A
 * name that is created again is another table: the second {@code tmp} is {@code tmp#2}.
 */
public final class Pipeline {
  /** The column that stands for which rows a table has. */
  public static final String ROWS = "(rows)";

  /**
   * One column's bearing on another.
   *
   * @param place where the statement is that makes it so
   */
  public record Link(SourceColumn from, SourceColumn to, Set<Use> uses, String place) {
    /** Whether the value itself flows, and does not only choose or arrange. */
    public boolean isDirect() {
      return uses.stream().anyMatch(Use::isDirect);
    }
  }

  private final List<Link> links = new ArrayList<>();
  private final ListMultimap<SourceColumn, Link> into = ArrayListMultimap.create();
  private final ListMultimap<SourceColumn, Link> outOf = ArrayListMultimap.create();
  private final SetMultimap<List<String>, SourceColumn> written = LinkedHashMultimap.create();
  private final SetMultimap<List<String>, SourceColumn> read = LinkedHashMultimap.create();
  private final Map<List<String>, Integer> generations = new HashMap<>();

  /**
   * Adds a resolved statement, after those that run before it.
   *
   * @param place names the statement, and the result of a query that writes no table
   */
  public void add(LogicalPlan statement, String place) {
    if (statement instanceof Command command && command.action() instanceof Action.Alter alter) {
      List<String> table = alter.name().parts();
      for (TableChange.RenameColumn rename :
          Iterables.filter(alter.changes(), TableChange.RenameColumn.class)) {
        link(
            Sources.of(new SourceColumn(table, rename.name().last())),
            new SourceColumn(current(table), rename.newName().last()),
            place);
      }
    }
    Deque<View> views = new ArrayDeque<>();
    List<Lineage> lineages = new LineageTracer(views::add).trace(statement);
    while (!views.isEmpty()) {
      View view = views.remove();
      if (!written.containsKey(current(view.name()))) {
        Lineage definition = new LineageTracer(views::add).define(view);
        add(definition, view.name(), false, "view " + String.join(".", view.name()));
      }
    }
    for (Lineage lineage : Lists.reverse(lineages)) {
      if (lineage.output() != null) {
        boolean creates =
            lineage.equals(lineages.get(0))
                && statement instanceof Command command
                && command.action() instanceof Action.CreateRelation;
        add(lineage, lineage.output(), creates, place);
      } else if (!lineage.isEmpty()) {
        add(lineage, List.of(place), false, place);
      }
    }
  }

  private void add(Lineage lineage, List<String> output, boolean creates, String place) {
    boolean isAnother =
        creates && (written.containsKey(current(output)) || read.containsKey(current(output)));
    int generation = generations.getOrDefault(output, 1) + (isAnother ? 1 : 0);
    List<String> table = numbered(output, generation);
    for (Lineage.Column column : lineage.columns()) {
      link(column.sources(), new SourceColumn(table, column.name()), place);
    }
    if (!lineage.rows().uses().isEmpty()) {
      link(lineage.rows(), new SourceColumn(table, ROWS), place);
    }
    generations.put(output, generation);
  }

  private void link(Sources sources, SourceColumn target, String place) {
    sources
        .uses()
        .forEach(
            (column, uses) -> {
              SourceColumn source = new SourceColumn(current(column.table()), column.column());
              Link link = new Link(source, target, uses, place);
              read.put(source.table(), source);
              links.add(link);
              into.put(target, link);
              outOf.put(source, link);
            });
    written.put(target.table(), target);
  }

  private List<String> current(List<String> name) {
    return numbered(name, generations.getOrDefault(name, 1));
  }

  private static List<String> numbered(List<String> name, int generation) {
    return generation == 1
        ? name
        : Nodes.concat(Util.skipLast(name), List.of(Util.last(name) + "#" + generation));
  }

  /** Every link, in the order of the statements. */
  public List<Link> links() {
    return Collections.unmodifiableList(links);
  }

  /** Every column that is written or read. */
  public Set<SourceColumn> columns() {
    Set<SourceColumn> columns = new LinkedHashSet<>(written.values());
    columns.addAll(read.values());
    return columns;
  }

  /** The columns whose names end in this one; letter case counts only if it tells some apart. */
  public List<SourceColumn> find(String name) {
    List<SourceColumn> alike =
        columns().stream()
            .filter(
                column -> endsWith(plainName(column), name) || endsWith(column.toString(), name))
            .toList();
    List<SourceColumn> exact =
        alike.stream().filter(column -> ("." + plainName(column)).endsWith("." + name)).toList();
    return exact.isEmpty() ? alike : exact;
  }

  private static boolean endsWith(String qualified, String name) {
    return ("." + qualified.toLowerCase(Locale.ROOT)).endsWith("." + name.toLowerCase(Locale.ROOT));
  }

  /** The column's qualified name, without the number of a table that was created again. */
  public static String plainName(SourceColumn column) {
    return column.tableName().replaceFirst("#\\d+$", "") + "." + column.column();
  }

  /**
   * The links that lead to the columns, and those that choose the rows of each table on the way.
   */
  public List<Link> upstream(List<SourceColumn> columns) {
    return follow(
        columns, into, Link::from, column -> List.of(new SourceColumn(column.table(), ROWS)));
  }

  /** The links that leave the columns; what chooses a table's rows bears on all its columns. */
  public List<Link> downstream(List<SourceColumn> columns) {
    return follow(
        columns,
        outOf,
        Link::to,
        column -> column.column().equals(ROWS) ? read.get(column.table()) : List.of());
  }

  /** Nearest first, and the paths of the value itself before the rest. */
  private static List<Link> follow(
      List<SourceColumn> start,
      ListMultimap<SourceColumn, Link> linksAt,
      Function<Link, SourceColumn> farEnd,
      Function<SourceColumn, Collection<SourceColumn>> implied) {
    Set<Link> found = new LinkedHashSet<>();
    for (boolean directOnly : List.of(true, false)) {
      Set<SourceColumn> seen = new HashSet<>();
      Deque<SourceColumn> pending = new ArrayDeque<>(start);
      while (!pending.isEmpty()) {
        SourceColumn column = pending.remove();
        if (!seen.add(column)) {
          continue;
        }
        for (Link link : linksAt.get(column)) {
          if (link.isDirect() || !directOnly) {
            found.add(link);
            pending.add(farEnd.apply(link));
          }
        }
        if (!directOnly) {
          pending.addAll(implied.apply(column));
        }
      }
    }
    return List.copyOf(found);
  }
}
