#include "formats/permissions.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <linux/limits.h>
#include <string.h>
#include <sys/xattr.h>

#define ACL_NAME "system.posix_acl_access"

/* These vouch for the old contents, and would make the system refuse the new. */
static const char *const signatures[] = { "security.ima", "security.evm", "security.capability", NULL };

/* Copies those whose names begin with @prefix. FALSE if one could be read but not set. */
static gboolean
copy_attributes (const char *path, int descriptor, const char *prefix)
{
  g_autofree char *names = g_malloc (XATTR_LIST_MAX), *value = g_malloc (XATTR_SIZE_MAX);
  gssize length = listxattr (path, names, XATTR_LIST_MAX);
  int failure = 0;

  for (gssize at = 0; at < length; at += (gssize) strlen (names + at) + 1)
    {
      const char *name = names + at;
      gboolean wanted = g_str_has_prefix (name, prefix) && !g_strv_contains (signatures, name);
      gssize size = wanted ? getxattr (path, name, value, XATTR_SIZE_MAX) : -1;

      if (size >= 0 && fsetxattr (descriptor, name, value, size, 0) != 0)
        failure = errno;
    }
  errno = failure;
  return failure == 0;
}

gboolean
piena_copy_permissions (const char *path, int descriptor)
{
  GStatBuf old;

  if (g_stat (path, &old) != 0)
    return FALSE;

  /* Setting the user's own attributes takes the right to write, which the old mode may not give its owner. */
  if (!copy_attributes (path, descriptor, "user."))
    return FALSE;
  copy_attributes (path, descriptor, "security.");
  copy_attributes (path, descriptor, "trusted.");

  /* Only root may give a file away, and only a member may give it to a group. Another group gets no more than
   * everybody. */
  mode_t mode = old.st_mode & 0777;
  if (fchown (descriptor, old.st_uid, old.st_gid) != 0 && fchown (descriptor, (uid_t) -1, old.st_gid) != 0)
    mode &= ~S_IRWXG | (mode & S_IRWXO) << 3;

  /* The new file has inherited its folder's default list. Only some file systems have lists, or modes. */
  fremovexattr (descriptor, ACL_NAME);
  fchmod (descriptor, mode);
  return copy_attributes (path, descriptor, "system.");
}
