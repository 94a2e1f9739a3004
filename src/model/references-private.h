/* What references.c, which walks a map, needs of references-properties.c. */
#pragma once

#include "model/references.h"
#include "model/roles.h"

/* Calls the visitor if it asks for references of that type. */
static inline PienaReferenceAction
piena_visitor_call (const PienaVisitor *visitor, PienaReference *reference)
{
  return visitor->types & reference->type ? visitor->func (reference, visitor->data) : PIENA_REFERENCE_KEEP;
}

/* Visits the references in the @properties of @holder, which has @role and inherits @inherited. Returns a
 * changed list, or NULL if the visitor kept them all. */
PienaProperties *piena_properties_rewrite_references (const PienaProperties *properties, PienaHolder holder,
                                                      PienaRole role, const PienaProperties *inherited,
                                                      const PienaVisitor *visitor);

/* Visits the references of the unshared PienaRuleSets @sets, and changes them in place. Returns whether any
 * changed. */
gboolean piena_rule_sets_rewrite_references (GArray *sets, PienaHolder holder, const PienaVisitor *visitor);
