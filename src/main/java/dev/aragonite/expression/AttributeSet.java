package dev.aragonite.expression;

import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.TreePrinter;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** Columns, told apart by id alone, in the order that they were first added. */
@API(status = API.Status.STABLE)
public final class AttributeSet implements Iterable<Attribute> {
  private final Map<ExprId, Attribute> byId = new LinkedHashMap<>();

  private AttributeSet() {}

  public static AttributeSet of(Iterable<? extends Attribute> attributes) {
    AttributeSet set = new AttributeSet();
    attributes.forEach(attribute -> set.byId.putIfAbsent(attribute.exprId(), attribute));
    return set;
  }

  public boolean contains(Attribute attribute) {
    return byId.containsKey(attribute.exprId());
  }

  public boolean isEmpty() {
    return byId.isEmpty();
  }

  public int size() {
    return byId.size();
  }

  public boolean isSubsetOf(AttributeSet other) {
    return other.byId.keySet().containsAll(byId.keySet());
  }

  public AttributeSet union(AttributeSet other) {
    return of(Nodes.concat(toList(), other.toList()));
  }

  public AttributeSet intersect(AttributeSet other) {
    return of(byId.values().stream().filter(other::contains).toList());
  }

  public AttributeSet minus(AttributeSet other) {
    return of(byId.values().stream().filter(attribute -> !other.contains(attribute)).toList());
  }

  public List<Attribute> toList() {
    return List.copyOf(byId.values());
  }

  @Override
  public Iterator<Attribute> iterator() {
    return Collections.unmodifiableCollection(byId.values()).iterator();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof AttributeSet set && byId.keySet().equals(set.byId.keySet());
  }

  @Override
  public int hashCode() {
    return byId.keySet().hashCode();
  }

  @Override
  public String toString() {
    return new TreePrinter(TreePrinter.Style.PLAN).add(toList()).toString();
  }
}
