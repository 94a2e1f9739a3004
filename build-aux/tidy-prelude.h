/* clang-tidy reads this before each file. GLib and GTK define thousands of inline functions for g_autoptr(),
 * and a third of its time would go into checking those again and again. Here they are only declared. */
#define __GLIB_H_INSIDE__
#include <glibconfig.h>
#undef __GLIB_H_INSIDE__

#undef _GLIB_DEFINE_AUTOPTR_CLEANUP_FUNCS
#define _GLIB_DEFINE_AUTOPTR_CLEANUP_FUNCS(Type, Parent, cleanup)                                            \
  typedef Type *Type##_autoptr;                                                                              \
  typedef GList *Type##_listautoptr;                                                                         \
  typedef GSList *Type##_slistautoptr;                                                                       \
  typedef GQueue *Type##_queueautoptr;                                                                       \
  void glib_autoptr_cleanup_##Type (Type **), glib_listautoptr_cleanup_##Type (GList **),                    \
      glib_slistautoptr_cleanup_##Type (GSList **), glib_queueautoptr_cleanup_##Type (GQueue **);
