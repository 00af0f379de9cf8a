/**
 * Turns session attributes into bytes and back. {@link
 * dev.ringway.session.attribute.AttributeCodec} is the way in.
 *
 * <p>An object goes through {@code ObjectStreams}, which load only the {@code AllowedTypes}. One of
 * the application's that is not {@code Serializable} travels as a {@code FieldCopy}, and one of its
 * {@code SharedObjects} as a {@code SharedName}.
 */
@NullMarked
package dev.ringway.session.attribute;

import org.jspecify.annotations.NullMarked;
