package dev.joist.storage.s3;

import dev.joist.job.InvalidJobException;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.utils.SystemSetting;

/**
 * How each write asks the store to encrypt it, since a bucket's policy may refuse one that does
 * not.
 *
 * @param algorithm Amazon's name for it, or null to leave it to the bucket
 * @param kmsKey the name of a key, which is no secret, or null for the store's own
 */
public record Encryption(@Nullable String algorithm, @Nullable String kmsKey)
    implements Serializable {
  private static final String KMS = "aws:kms";
  private static final List<String> ALGORITHMS = List.of("AES256", KMS, "aws:kms:dsse");

  private static final Setting ALGORITHM =
      new Setting("JOIST_S3_ENCRYPTION", "joist.s3.encryption");
  private static final Setting KEY = new Setting("JOIST_S3_KMS_KEY", "joist.s3.kmsKey");

  private record Setting(String environmentVariable, String property) implements SystemSetting {
    @Override
    public @Nullable String defaultValue() {
      return null;
    }

    @Nullable String value() {
      return getStringValue().filter(value -> !value.isBlank()).orElse(null);
    }
  }

  static Encryption configured() {
    String algorithm = ALGORITHM.value();
    String key = KEY.value();
    if (algorithm != null && !ALGORITHMS.contains(algorithm)) {
      throw new InvalidJobException(
          "%s must be one of %s."
              .formatted(ALGORITHM.environmentVariable(), String.join(", ", ALGORITHMS)));
    }
    if (key != null && algorithm != null && !algorithm.startsWith(KMS)) {
      throw new InvalidJobException(
          "%s takes no key. Set %s to %s, or unset %s."
              .formatted(
                  algorithm, ALGORITHM.environmentVariable(), KMS, KEY.environmentVariable()));
    }
    return new Encryption(key != null && algorithm == null ? KMS : algorithm, key);
  }

  /** Returns a sentence, less its full stop, for a user whose write was refused. */
  String advice() {
    return (algorithm == null
            ? "If the bucket's policy demands encryption, set %s to AES256 or aws:kms, and %s to any"
                + " key that it names"
            : "Check that %s and %s are what the bucket's policy demands, and that you may use the"
                + " key")
        .formatted(ALGORITHM.environmentVariable(), KEY.environmentVariable());
  }
}
