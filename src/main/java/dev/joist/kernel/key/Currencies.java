package dev.joist.kernel.key;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The marks that name a currency beside an amount: ISO 4217 codes, and signs. A mark is known by a
 * positive number, which is the same in every process, so that rows and counts can carry it.
 */
public final class Currencies {
  /** The mark of an amount that names no currency. */
  public static final int NONE = 0;

  static final int UNKNOWN = -1;

  /** Below this, a mark's number is its one character. */
  private static final int FIRST_SIGN = 1 << 16;

  /** From this number on, a mark is the three letters of a code, one in each byte. */
  private static final int FIRST_CODE = 1 << 22;

  private static final int CODE_LENGTH = 3;

  /** Signs, and the codes that they may stand for. */
  private static final String TABLE =
      """
      $ ＄ = USD CAD AUD NZD HKD SGD TWD MXN ARS CLP COP UYU DOP CUP BBD BMD BND BSD BZD FJD GYD \
      JMD KYD LRD NAD SBD SRD TTD XCD
      US$ $US U$S usd = USD
      CA$ $CA Can$ = CAD
      C$ = CAD NIO
      A$ AU$ = AUD
      NZ$ = NZD
      HK$ = HKD
      S$ = SGD
      NT$ = TWD
      MX$ Mex$ = MXN
      RD$ = DOP
      R$ = BRL
      € eur Eur euro Euro = EUR
      £ ￡ = GBP EGP FKP GIP LBP SHP SSP SYP
      gbp = GBP
      E£ = EGP
      ¥ ￥ = JPY CNY
      円 JP¥ = JPY
      元 = CNY TWD
      CN¥ RMB = CNY
      CNH = CNH
      ₩ ￦ 원 = KRW KPW
      kr kr. Kr Kr. = SEK NOK DKK ISK
      Fr. SFr. = CHF
      zł zl = PLN
      Kč = CZK
      Ft = HUF
      lei Lei = RON MDL
      лв лв. = BGN
      дин дин. din din. = RSD
      kn = HRK
      ₽ руб руб. = RUB BYN
      ₴ грн грн. = UAH
      ₺ TL = TRY
      ₪ NIS = ILS
      ₹ = INR
      ₨ Rs Rs. = INR PKR LKR NPR MUR SCR
      Rp Rp. = IDR
      RM = MYR
      ₱ = PHP
      ฿ = THB
      ₫ đ = VND
      ৳ = BDT
      ៛ = KHR
      ₭ = LAK
      ₮ = MNT
      ₸ = KZT
      ₼ = AZN
      ₾ = GEL
      ֏ = AMD
      ؋ = AFN
      ﷼ = IRR SAR OMR QAR YER
      ₦ = NGN
      ₵ GH₵ = GHS
      KSh Ksh = KES
      R = ZAR
      S/ S/. = PEN
      ₡ = CRC
      ₲ = PYG
      ₿ BTC = XBT
      """;

  private static final List<Sign> SIGNS = new ArrayList<>();
  private static final Map<String, Integer> NUMBERS = new HashMap<>();

  private record Sign(String text, Set<String> codes) {}

  /** Loads Java's list only once an amount has three letters. */
  private static final class Iso {
    static final Set<String> CODES =
        Currency.getAvailableCurrencies().stream()
            .map(Currency::getCurrencyCode)
            .collect(Collectors.toUnmodifiableSet());
  }

  static {
    for (String line : TABLE.lines().toList()) {
      int equals = line.indexOf(" = ");
      Set<String> codes = Set.of(line.substring(equals + 3).split(" ", -1));
      for (String text : line.substring(0, equals).split(" ", -1)) {
        NUMBERS.put(text, FIRST_SIGN + SIGNS.size());
        SIGNS.add(new Sign(text, codes));
      }
    }
  }

  private Currencies() {}

  /** Returns the number of a mark, or of a code with its sign, or else {@link #UNKNOWN}. */
  static int parse(String mark) {
    if (mark.isEmpty()) {
      return NONE;
    }
    if (NUMBERS.containsKey(mark)) {
      return requireNonNull(NUMBERS.get(mark));
    }
    if (mark.length() == 1) {
      char symbol = mark.charAt(0);
      return Character.getType(symbol) == Character.CURRENCY_SYMBOL ? symbol : UNKNOWN;
    }
    if (mark.length() < CODE_LENGTH || !Iso.CODES.contains(mark.substring(0, CODE_LENGTH))) {
      return UNKNOWN;
    }
    int code = mark.charAt(0) << 16 | mark.charAt(1) << 8 | mark.charAt(2);
    return both(code, parse(mark.substring(CODE_LENGTH)));
  }

  /** Returns the more exact of two marks on one amount, as in {@code $5 CAD}, if they agree. */
  static int both(int one, int other) {
    if (one == UNKNOWN || other == UNKNOWN || !agree(one, other)) {
      return UNKNOWN;
    }
    return one == NONE || (other != NONE && codes(other).size() < codes(one).size()) ? other : one;
  }

  /** Returns whether two marks can mean one currency. {@link #NONE} agrees with any. */
  public static boolean agree(int one, int other) {
    return one == other
        || one == NONE
        || other == NONE
        || !Collections.disjoint(codes(one), codes(other));
  }

  private static Set<String> codes(int mark) {
    return mark >= FIRST_SIGN && mark < FIRST_CODE
        ? SIGNS.get(mark - FIRST_SIGN).codes()
        : Set.of(text(mark));
  }

  /** Returns a mark as it is written. */
  public static String text(int mark) {
    if (mark >= FIRST_CODE) {
      return new String(new int[] {mark >> 16, mark >> 8 & 0xFF, mark & 0xFF}, 0, CODE_LENGTH);
    }
    return mark >= FIRST_SIGN ? SIGNS.get(mark - FIRST_SIGN).text() : Character.toString(mark);
  }
}
