package dev.joist.table.file;

import dev.joist.job.BadDataException;
import dev.joist.job.InvalidJobException;
import dev.joist.job.JoistException;
import dev.joist.storage.HiddenNames;
import dev.joist.storage.Listing;
import dev.joist.storage.Location;
import dev.joist.storage.LocationResolver;
import dev.joist.table.ColumnNames;
import dev.joist.table.FileHead;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Unpacks the chosen files of a ZIP into scratch files, which any format can then split. */
public final class ZipMembers {
  private static final long ALWAYS_UNPACKED_BYTES = 1L << 30;

  /**
   * The greatest compression ratio that is accepted, against ZIP bombs. Tables seldom pass 50, and
   * Deflate's limit is about 1,000.
   */
  private static final int MAX_GROWTH = 200;

  private ZipMembers() {}

  /**
   * Returns the members of an archive, by name, or nothing if it is an office document.
   *
   * @param glob which to take; if null, there must be only one
   * @param folder where they go, under names of their own
   * @param nested whether the file is itself a member, and so may only be a document
   * @param hidden told of each member that is skipped for a hidden name although it may hold rows
   */
  public static Optional<List<Listing.Found>> unpack(
      FileHead file,
      @Nullable String glob,
      IOSupplier<Location> folder,
      boolean nested,
      Consumer<String> hidden)
      throws IOException {
    try (ZipArchive zip = new ZipArchive(file.location(), file.sizeBytes())) {
      if (zip.isDocument()) {
        return Optional.empty();
      }
      if (nested) {
        throw new MalformedFileException(
            "it is a ZIP archive inside another, and Joist opens only one. Unzip the outer one first.");
      }
      List<ZipArchiveEntry> chosen = choose(file.name(), zip.files(), glob, hidden);
      double bytes = chosen.stream().mapToDouble(ZipArchiveEntry::getSize).sum();
      if (bytes > Math.max(ALWAYS_UNPACKED_BYTES, MAX_GROWTH * file.sizeBytes())) {
        throw new MalformedFileException(
            "it would unpack to %s, past the limit of %s or %d times its size. If you trust it, unzip it first."
                .formatted(
                    Phrases.size((long) bytes), Phrases.size(ALWAYS_UNPACKED_BYTES), MAX_GROWTH));
      }
      List<Listing.Found> members = new ArrayList<>();
      for (ZipArchiveEntry entry : chosen) {
        Location copy = folder.get().child("stream-" + UUID.randomUUID());
        try (InputStream in = zip.open(entry);
            OutputStream out = copy.create()) {
          IOUtils.copy(in, out, 128 << 10);
        }
        members.add(
            new Listing.Found(
                file.name() + "/" + entry.getName(), copy, copy.storage().status(copy.path())));
      }
      return Optional.of(members);
    }
  }

  /** Returns the names of an archive's members that are not hidden. An office document has none. */
  public static List<String> names(FileHead file) throws IOException {
    try (ZipArchive zip = new ZipArchive(file.location(), file.sizeBytes())) {
      return zip.isDocument()
          ? List.of()
          : zip.files().stream()
              .map(ZipArchiveEntry::getName)
              .filter(name -> hiddenParts(name).findAny().isEmpty())
              .sorted()
              .toList();
    }
  }

  private static List<ZipArchiveEntry> choose(
      String archive, List<ZipArchiveEntry> all, @Nullable String glob, Consumer<String> hidden) {
    List<ZipArchiveEntry> named =
        all.stream().filter(entry -> entry.getName().equals(glob)).toList();
    if (!named.isEmpty()) {
      return named;
    }
    List<ZipArchiveEntry> data =
        all.stream()
            .filter(entry -> hiddenParts(entry.getName()).allMatch(HiddenNames::mayHideRows))
            .sorted(Comparator.comparing(ZipArchiveEntry::getName))
            .toList();
    Listing fitting = new Listing(glob == null ? List.of() : List.of(glob), List.of());
    // As in a directory, a glob that itself is hidden asks for hidden names.
    boolean wantsHidden = glob != null && hiddenParts(glob).findAny().isPresent();
    List<ZipArchiveEntry> chosen = new ArrayList<>();
    for (ZipArchiveEntry entry : data) {
      if (!fitting.takes(LocationResolver.local("/").child(entry.getName()))) {
        continue;
      }
      if (wantsHidden || hiddenParts(entry.getName()).findAny().isEmpty()) {
        chosen.add(entry);
      } else {
        hidden.accept(archive + "/" + entry.getName());
      }
    }
    if (chosen.isEmpty()) {
      throw nothingChosen(archive, data, glob);
    }
    if (glob == null && chosen.size() > 1) {
      throw new InvalidJobException(
          archive
              + " holds several files: "
              + names(chosen)
              + ". Choose among them with --member, such as --member '*.csv'.");
    }
    return chosen;
  }

  private static JoistException nothingChosen(
      String archive, List<ZipArchiveEntry> data, @Nullable String glob) {
    if (data.isEmpty()) {
      return new BadDataException(
          archive + " is a ZIP archive with no file in it. Fetch it again.");
    }
    return new InvalidJobException(
        glob == null
            ? archive + " holds only hidden files: " + names(data) + ". Name one with --member."
            : archive
                + " has no member "
                + Phrases.quoted(glob)
                + ": it holds "
                + names(data)
                + ".");
  }

  private static String names(List<ZipArchiveEntry> entries) {
    return ColumnNames.list(entries.stream().map(ZipArchiveEntry::getName).toList());
  }

  private static Stream<String> hiddenParts(String path) {
    return Stream.of(path.split("/"))
        .filter(name -> HiddenNames.isHidden(name) && !name.matches("\\.\\.?"));
  }
}
