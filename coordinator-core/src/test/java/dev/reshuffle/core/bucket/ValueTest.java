package dev.reshuffle.core.bucket;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class ValueTest {
  @Test
  void sortsAsSparkDoes() {
    // In UTF-16, which String.compareTo follows, the last two are the other way round.
    assertThat(List.of(Value.NULL, Value.of("z"), Value.of("\uFFFD"), Value.of("😀"))).isSorted();
    assertThat(List.of(Value.of(-2.0), Value.of(-1.0), Value.of(1.0 / 0), Value.of(Double.NaN)))
        .isSorted();
    assertThat(List.of(Value.of(-2f), Value.of(-1f), Value.of(Float.NaN))).isSorted();
    assertThat(List.of(wide("-300"), wide("2"), wide("256"))).isSorted();
  }

  @Test
  void typesAreStoredAsSparkStoresThem() {
    assertThat(Value.of(-0.0)).isEqualTo(Value.of(0.0)).hasSameHashCodeAs(Value.of(0L));
    assertThat(Value.of(-0f)).isEqualTo(Value.of(0f)).hasSameHashCodeAs(Value.of(0));
    assertThat(Value.of(true)).isEqualTo(Value.of(1)).isNotEqualTo(Value.of(1L));
    assertThat(Value.of(Instant.parse("1969-12-31T23:59:59.999999Z"))).isEqualTo(Value.of(-1L));
    assertThat(Value.ofDecimal(new BigDecimal("1.5"), 18, 2)).isEqualTo(Value.of(150L));
    assertThat(wide("256")).hasSameHashCodeAs(Value.of(new byte[] {1, 0}));
  }

  @Test
  void refusesADecimalThatDoesNotFit() {
    assertThatThrownBy(() -> Value.ofDecimal(new BigDecimal("100"), 4, 2))
        .isInstanceOf(ArithmeticException.class);
  }

  private static Value wide(String digits) {
    return Value.ofDecimal(new BigDecimal(digits), 38, 0);
  }
}
