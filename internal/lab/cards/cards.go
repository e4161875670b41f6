// Package cards tells of monsters as a bestiary's cards and pages do, in plain data, and finds or draws portraits.
package cards
