// The classes that this browser teaches.

import { ApiError, failedWith } from "../api/client.js";
import { load, save } from "../lib/storage.js";

/** @import { ClassView } from "../api/types.js" */
/** @typedef {Pick<ClassView, "id" | "title" | "status"> & {homework?: unknown}} Named */
/** @typedef {Named & {token: string, seen: number}} KnownClass */

/** The latest first. @returns {KnownClass[]} */
export const knownClasses = () => load("classes") ?? [];

/** @param {string} id */
const otherClasses = (id) => knownClasses().filter((known) => known.id !== id);

/** @param {Named} schoolClass @param {string} token */
export function rememberClass({ id, title, status, homework }, token) {
  const known = { id, title, status, homework: Boolean(homework), token, seen: Date.now() };
  save("classes", [known, ...otherClasses(id)]);
}

/** @param {string} id */
export function forgetClass(id) {
  const others = otherClasses(id);
  save("classes", others.length ? others : null);
}

/**
 * Opens something with the teacher's token. A class that has expired leaves the list.
 * @template T
 * @param {string} id
 * @param {(token: string) => Promise<T>} open
 */
export async function asTeacher(id, open) {
  const token = knownClasses().find((known) => known.id === id)?.token;
  if (!token) {
    const detail = "This page is the teacher's. On a new device, open the class's private link.";
    throw new ApiError({ code: "wrong_token", detail });
  }
  try {
    return await open(token);
  } catch (error) {
    if (!failedWith(error, "unknown_class")) throw error;
    forgetClass(id);
    throw new ApiError({
      code: "unknown_class",
      detail: "This class was deleted, or has expired.",
    });
  }
}
