import process from "node:process";

export function env(/** @type {string} */ name) {
  const value = process.env[name];
  if (value === undefined) throw new Error(`Set the environment variable ${name}`);
  return value;
}
