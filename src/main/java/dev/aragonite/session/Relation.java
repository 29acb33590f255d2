package dev.aragonite.session;

import dev.aragonite.catalog.CatalogEntry;
import dev.aragonite.plan.command.ObjectKind;
import dev.aragonite.tree.Nodes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.calcite.schema.impl.AbstractTable;

/** A table or a view, which is the same one through any ALTER. */
abstract class Relation extends AbstractTable {
  final ObjectKind kind;

  /** The views whose definitions read this relation. */
  final Set<OwnView> readers = ConcurrentHashMap.newKeySet();

  private volatile Namespace namespace;
  private volatile String name;

  Relation(ObjectKind kind, Namespace namespace, String name) {
    this.kind = kind;
    this.namespace = namespace;
    this.name = name;
  }

  /** What a statement that reads the relation now finds under the given name. */
  abstract CatalogEntry entry(List<String> path, SessionReader reader);

  final Namespace namespace() {
    return namespace;
  }

  final String name() {
    return name;
  }

  final List<String> path() {
    return Nodes.concat(namespace.path, List.of(name));
  }

  final void move(Namespace newNamespace, String newName, Journal journal) {
    Namespace oldNamespace = namespace;
    String oldName = name;
    oldNamespace.put(oldName, null, journal);
    journal.change(() -> place(newNamespace, newName), () -> place(oldNamespace, oldName));
    newNamespace.put(newName, this, journal);
  }

  private void place(Namespace newNamespace, String newName) {
    namespace = newNamespace;
    name = newName;
  }

  /** Has the views over this relation analysed again when they are next used. */
  final void outdateReaders(Journal journal) {
    journal.change(this::outdateReaders, this::outdateReaders);
  }

  private void outdateReaders() {
    Deque<OwnView> pending = new ArrayDeque<>(readers);
    while (!pending.isEmpty()) {
      OwnView view = pending.pop();
      if (view.outdate()) {
        pending.addAll(view.readers);
      }
    }
  }
}
