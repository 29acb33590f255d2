package dev.aragonite.tree;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.both;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThanOrEqualTo;

import java.util.Map;
import org.junit.jupiter.api.Test;

class CachesTest {
  @Test
  void staysNearlyFullOfTheNewestEntries() {
    Map<Integer, Integer> cache = Caches.bounded(100);
    for (int key = 0; key <= 1_000; key++) {
      cache.put(key, -key);
    }
    assertThat(cache.size(), both(greaterThan(50)).and(lessThanOrEqualTo(100)));
    assertThat(cache.get(1_000), is(-1_000));
    assertThat(cache.containsKey(0), is(false));
  }
}
