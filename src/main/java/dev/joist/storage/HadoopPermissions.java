package dev.joist.storage;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.fs.permission.AclUtil;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;

/** Copies the mode, ACL, group and owner of an old output on HDFS to its replacement. */
final class HadoopPermissions {
  private HadoopPermissions() {}

  static void copy(FileSystem client, FileStatus model, List<Path> paths) throws IOException {
    FsPermission mode = model.getPermission();
    List<AclEntry> acl =
        model.hasAcl()
            ? AclUtil.getAclFromPermAndEntries(
                mode, client.getAclStatus(model.getPath()).getEntries())
            : List.of();
    for (Path path : paths) {
      FileStatus fresh = client.getFileStatus(path);
      if (fresh.hasAcl()) {
        client.removeAcl(path);
      }
      if (!acl.isEmpty()) {
        client.setAcl(path, acl);
      }
      boolean sameGroup =
          fresh.getGroup().equals(model.getGroup())
              || trySetOwner(client, path, null, model.getGroup());
      client.setPermission(
          path,
          sameGroup
              ? mode
              : new FsPermission((short) LocalPermissions.forAnotherGroup(mode.toShort())));
      if (!fresh.getOwner().equals(model.getOwner())) {
        trySetOwner(client, path, model.getOwner(), null);
      }
    }
  }

  private static boolean trySetOwner(
      FileSystem client, Path path, @Nullable String user, @Nullable String group)
      throws IOException {
    try {
      client.setOwner(path, user, group);
      return true;
    } catch (AccessControlException notPermitted) {
      return false;
    }
  }
}
